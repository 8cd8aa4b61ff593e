package dev.runnel.io.internal;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/// Checks of arguments.
public final class Require {
    private Require() {}

    public static <T> T notNull(T value, String name) {
        if (value == null) {
            throw new NullPointerException(name + " must not be null");
        }
        return value;
    }

    public static void that(boolean met, String name, String rule, Object value) {
        if (!met) {
            throw new IllegalArgumentException(name + " must " + rule + ", but is " + value);
        }
    }

    public static long notNegative(long value, String name) {
        that(value >= 0, name, "not be negative", value);
        return value;
    }

    public static int positive(int value, String name) {
        that(value > 0, name, "be positive", value);
        return value;
    }

    public static int between(int least, int most, int value, String name) {
        that(value >= least && value <= most, name, "be from " + least + " to " + most, value);
        return value;
    }

    public static Duration notNegative(Duration duration, String name) {
        that(!notNull(duration, name).isNegative(), name, "not be negative", duration);
        return duration;
    }

    public static Duration positive(Duration duration, String name) {
        that(notNull(duration, name).isPositive(), name, "be positive", duration);
        return duration;
    }

    /// A duration that is not negative, saturated.
    public static long nanos(Duration duration, String name) {
        return TimeUnit.NANOSECONDS.convert(notNegative(duration, name));
    }
}
