package dev.runnel.runtime.internal.watch;

import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/// Makes stack traces tell where a failure came from and who was waiting for it, without the library's own frames.
public final class Traces {
    /// No real frame has this line number, and it is not printed.
    private static final int MARKER_LINE = -7;

    /// As that, for a marker after which the failure reached the application.
    private static final int OUTERMOST_LINE = -8;

    private static final int MOST_MARKERS = 8;
    private static final Pattern PLUMBING = Pattern.compile("dev\\.runnel\\.((runtime\\.)?internal\\..*|ThrowingRuns"
            + "|runtime\\.StreamContext)|java\\.lang\\.(VirtualThread|ScopedValue).*|jdk\\.internal\\.vm\\..*");
    private static final Pattern NOT_THE_USERS =
            Pattern.compile("(java|jdk|sun)\\..*|dev\\.runnel\\.([A-Z]|(runtime|internal|io|option|testkit)\\.).*");

    private Traces() {}

    /// Continues the trace of `failure` with a frame for the operator that it is passing, and this thread's stack.
    /// A failure that is thrown again loses what it got before, so a shared exception does not grow.
    public static void passed(Throwable failure, String operator, Tally stage) {
        StackTraceElement[] thrown = failure.getStackTrace();
        if (thrown.length == 0 || failure instanceof VirtualMachineError) {
            return;
        }
        StackTraceElement[] stack = new Throwable().getStackTrace();
        List<StackTraceElement> here = readable(stack, 0);
        String label = stage.name().isEmpty() ? "unnamed stage" : "stage \"" + stage.name() + '"';
        StackTraceElement marker = new StackTraceElement(
                "dev.runnel.Stream", operator, label, isOutermost(stack) ? OUTERMOST_LINE : MARKER_LINE);
        List<StackTraceElement> frames = new ArrayList<>(stillTrue(readable(thrown, 1), marker, here));
        if (!(operator.equals("named") && label.equals(frames.getLast().getFileName()))) {
            frames.add(marker);
        }
        frames.addAll(here);
        failure.setStackTrace(frames.toArray(StackTraceElement[]::new));
    }

    /// `frames` without this thread's callers, and without what an earlier throw left.
    private static List<StackTraceElement> stillTrue(
            List<StackTraceElement> frames, StackTraceElement marker, List<StackTraceElement> here) {
        List<StackTraceElement> markers = frames.stream()
                .filter(frame -> frame.getLineNumber() == MARKER_LINE || frame.getLineNumber() == OUTERMOST_LINE)
                .toList();
        int own = frames.size() - here.size();
        boolean fromHere =
                own > 0 && !here.isEmpty() && frames.subList(own, frames.size()).equals(here);
        int end = fromHere ? own : frames.size();
        if (!fromHere && markers.stream().anyMatch(frame -> frame.getLineNumber() == OUTERMOST_LINE)) {
            end = frames.indexOf(markers.getFirst());
        } else if (markers.contains(marker)) {
            end = frames.indexOf(marker);
        } else if (markers.size() >= MOST_MARKERS) {
            end = frames.indexOf(markers.getLast());
        }
        return frames.subList(0, end);
    }

    /// Whether `stack` is neither a fork's nor that of a run inside a callback.
    private static boolean isOutermost(StackTraceElement[] stack) {
        List<String> classes =
                Arrays.stream(stack).map(StackTraceElement::getClassName).toList();
        return classes.stream().noneMatch(name -> name.startsWith(Fiber.class.getName()))
                && Collections.frequency(classes, "dev.runnel.runtime.internal.executor.Runs") <= 1;
    }

    /// Whether the nearest code outside the JDK is that of the library's I/O.
    static boolean isInIo(Fiber fiber) {
        return Arrays.stream(fiber.stack())
                .map(StackTraceElement::getClassName)
                .filter(name -> name.startsWith("dev.runnel.io.")
                        || !NOT_THE_USERS.matcher(name).matches())
                .limit(1)
                .anyMatch(name -> name.startsWith("dev.runnel.io."));
    }

    static Optional<StackTraceElement> userFrame(Fiber fiber) {
        return Arrays.stream(fiber.stack())
                .filter(frame -> !NOT_THE_USERS.matcher(frame.getClassName()).matches())
                .findFirst();
    }

    /// The first `kept` frames stay in any case: the library itself may have thrown.
    private static List<StackTraceElement> readable(StackTraceElement[] frames, int kept) {
        return IntStream.range(0, frames.length)
                .filter(i ->
                        i < kept || !PLUMBING.matcher(frames[i].getClassName()).matches())
                .mapToObj(i -> frames[i])
                .toList();
    }
}
