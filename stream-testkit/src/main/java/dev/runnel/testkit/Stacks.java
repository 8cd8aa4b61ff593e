package dev.runnel.testkit;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Shortens a stack to what tells a reader where it is.
final class Stacks {
    private static final int MOST_FRAMES = 6;
    private static final Pattern PLUMBING = Pattern.compile("(jdk|sun|org\\.junit|java\\.lang\\.(reflect|invoke))\\..*"
            + "|java\\.lang\\.(ScopedValue|VirtualThread|System).*|java\\.util\\.concurrent\\.locks\\.LockSupport"
            + "|dev\\.runnel\\.runtime\\.internal\\.(fiber\\..*|executor\\.(Executor|Source|Nodes|Outlet|Step).*)"
            + "|dev\\.runnel\\.testkit\\.(VirtualScheduler|Leaks)");

    private Stacks() {}

    static String describe(String who, StackTraceElement[] stack) {
        List<StackTraceElement> frames = Arrays.stream(stack)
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
}
