package dev.runnel.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// Shortens a stack to what tells a reader where it is.
final class Stacks {
    private static final int MOST_FRAMES = 6;
    private static final Pattern PLUMBING = Pattern.compile("(jdk|sun|org\\.junit|java\\.lang\\.(reflect|invoke))\\..*"
            + "|java\\.lang\\.(ScopedValue|VirtualThread|System).*|java\\.util\\.concurrent\\.locks\\.LockSupport"
            + "|dev\\.runnel\\.runtime\\.internal\\.(fiber\\..*|executor\\.(Executor|Source|Nodes|Outlet|Step).*)"
            + "|dev\\.runnel\\.testkit\\.(VirtualScheduler|Leaks)");

    private Stacks() {}

    static String describe(String who, StackTraceElement[] stack) {
        // The thread that makes the report is somewhere inside the scheduler.
        List<StackTraceElement> frames = Arrays.stream(stack, afterScheduler(stack), stack.length)
                .filter(frame -> !PLUMBING.matcher(frame.getClassName()).matches())
                .toList();
        // The first frame of the user's own is the most useful, however deep it lies.
        var own = frames.stream()
                .filter(frame ->
                        !frame.getClassName().matches("java\\..*|dev\\.runnel\\.([A-Z]|(runtime|internal|io)\\.).*"))
                .limit(1);
        return java.util.stream.Stream.concat(frames.stream().limit(MOST_FRAMES), own)
                .distinct()
                .map(frame -> "\n    at " + frame)
                .collect(Collectors.joining("", "  " + who, ""));
    }

    private static int afterScheduler(StackTraceElement[] stack) {
        return IntStream.range(0, stack.length)
                .filter(i -> stack[i].getClassName().equals(VirtualScheduler.class.getName()))
                .filter(i -> stack[i].getMethodName().equals("park"))
                .findFirst()
                .orElse(0);
    }
}
