package dev.runnel.runtime.internal.watch;

import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/// Makes stack traces tell where a failure came from and who was waiting for it, without the library's own frames.
public final class Traces {
    /// No real frame has this line number, and it is not printed.
    private static final int MARKER_LINE = -7;

    private static final int MOST_MARKERS = 8;
    private static final Pattern PLUMBING = Pattern.compile("dev\\.runnel\\.((runtime\\.)?internal\\..*|ThrowingRuns"
            + "|runtime\\.StreamContext)|java\\.lang\\.(VirtualThread|ScopedValue).*|jdk\\.internal\\.vm\\..*");
    private static final Pattern NOT_THE_USERS =
            Pattern.compile("(java|jdk|sun)\\..*|dev\\.runnel\\.([A-Z]|(runtime|internal|io|option|testkit)\\.).*");

    private Traces() {}

    /// Continues the trace of `failure` with a frame for the operator that it is passing, and this thread's stack.
    /// A failure that has passed here before loses what it got then, so a shared exception does not grow.
    public static void passed(Throwable failure, String operator, Tally stage) {
        List<StackTraceElement> frames = readable(failure.getStackTrace());
        if (failure.getStackTrace().length == 0 || failure instanceof VirtualMachineError) {
            return;
        }
        String label = stage.name().isEmpty() ? "unnamed stage" : "stage \"" + stage.name() + '"';
        StackTraceElement marker = new StackTraceElement("dev.runnel.Stream", operator, label, MARKER_LINE);
        List<StackTraceElement> markers = frames.stream()
                .filter(frame -> frame.getLineNumber() == MARKER_LINE)
                .toList();
        if (operator.equals("named") && !markers.contains(marker) && hasLabel(markers, label)) {
            return;
        }
        List<StackTraceElement> here = readable(new Throwable().getStackTrace());
        int end = markers.contains(marker) || markers.size() < MOST_MARKERS
                ? frames.indexOf(marker)
                : frames.indexOf(markers.getLast());
        List<StackTraceElement> joined = new ArrayList<>(end >= 0 ? frames.subList(0, end) : without(here, frames));
        joined.add(marker);
        joined.addAll(here);
        failure.setStackTrace(joined.toArray(StackTraceElement[]::new));
    }

    static Optional<StackTraceElement> userFrame(Fiber fiber) {
        return Arrays.stream(fiber.stack())
                .filter(frame -> !NOT_THE_USERS.matcher(frame.getClassName()).matches())
                .findFirst();
    }

    private static boolean hasLabel(List<StackTraceElement> markers, String label) {
        return markers.stream().anyMatch(marker -> label.equals(marker.getFileName()));
    }

    /// A failure from this very thread has its callers already.
    private static List<StackTraceElement> without(List<StackTraceElement> callers, List<StackTraceElement> frames) {
        int own = frames.size() - callers.size();
        return own >= 0 && frames.subList(own, frames.size()).equals(callers) ? frames.subList(0, own) : frames;
    }

    private static List<StackTraceElement> readable(StackTraceElement[] frames) {
        return Arrays.stream(frames)
                .filter(frame -> !PLUMBING.matcher(frame.getClassName()).matches())
                .toList();
    }
}
