package dev.runnel.testkit;

import java.math.BigDecimal;
import java.util.List;

/// Prints what was expected beside what happened.
final class Timeline {
    private static final int ROWS_BEFORE = 12;
    private static final int ROWS_AFTER = 4;

    private Timeline() {}

    static String format(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString() + "s";
    }

    static String line(long at, String what) {
        return format(at) + " " + what;
    }

    /// Row `wrong` is marked. A failure among the events becomes the cause.
    static AssertionError mismatch(List<String> expected, List<Event> actual, int wrong) {
        int from = Math.max(0, wrong - ROWS_BEFORE);
        int until = Math.min(wrong + 1 + ROWS_AFTER, Math.max(expected.size(), actual.size()));
        int width = expected.stream()
                .skip(from)
                .limit(until - from)
                .mapToInt(String::length)
                .reduce(8, Math::max);
        String row = "\n%s %-" + width + "s | %s";
        StringBuilder text = new StringBuilder("The stream did not do what was expected.");
        text.append(row.formatted(" ", "expected", "actual"));
        for (int i = from; i < until; i++) {
            String happened = i < actual.size() ? actual.get(i).toString() : i == wrong ? "(nothing)" : "";
            text.append(row.formatted(i == wrong ? ">" : " ", i < expected.size() ? expected.get(i) : "", happened));
        }
        Throwable cause = actual.isEmpty() || actual.getLast().kind() != Event.Kind.FAILURE
                ? null
                : (Throwable) actual.getLast().value();
        return new AssertionError(text.toString(), cause);
    }
}
