package dev.runnel.kafka;

import java.time.Duration;
import java.util.Objects;

/// Checks of arguments.
final class Require {
    private static final Duration LONGEST = Duration.ofDays(1);

    private Require() {}

    static <T> T notNull(T value, String name) {
        return Objects.requireNonNull(value, name + " must not be null");
    }

    static String notBlank(String value, String name) {
        that(!notNull(value, name).isBlank(), name + " must not be blank");
        return value;
    }

    static Duration timeSpan(Duration duration, String name) {
        that(
                notNull(duration, name).isPositive() && duration.compareTo(LONGEST) <= 0,
                name + " must be positive and at most a day, but is " + duration);
        return duration;
    }

    static void that(boolean met, String message) {
        if (!met) {
            throw new IllegalArgumentException(message);
        }
    }
}
