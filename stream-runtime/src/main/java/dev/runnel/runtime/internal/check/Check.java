package dev.runnel.runtime.internal.check;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Refuses bad arguments and null results, by name.
public final class Check {
    private Check() {}

    public static <T> T notNull(@Nullable T argument, String name) {
        if (argument == null) {
            throw new NullPointerException(name + " must not be null");
        }
        return argument;
    }

    public static String notBlank(@Nullable String argument, String name) {
        String text = notNull(argument, name);
        if (text.isBlank()) {
            throw new IllegalArgumentException(name + " must not be blank");
        }
        return text;
    }

    public static int positive(int argument, String name) {
        return (int) atLeast(1, argument, name);
    }

    public static long positive(long argument, String name) {
        return atLeast(1, argument, name);
    }

    public static int notNegative(int argument, String name) {
        return (int) atLeast(0, argument, name);
    }

    public static long notNegative(long argument, String name) {
        return atLeast(0, argument, name);
    }

    /// A duration that is not negative, in nanoseconds. One that is too long for that becomes some 292 years.
    public static long nanos(@Nullable Duration argument, String name) {
        if (notNull(argument, name).isNegative()) {
            throw new IllegalArgumentException(name + " must not be negative, but is " + argument);
        }
        return TimeUnit.NANOSECONDS.convert(argument);
    }

    public static long positiveNanos(@Nullable Duration argument, String name) {
        if (!notNull(argument, name).isPositive()) {
            throw new IllegalArgumentException(name + " must be positive, but is " + argument);
        }
        return nanos(argument, name);
    }

    public static void within(double least, double most, double argument, String name) {
        if (!(argument >= least && argument <= most)) {
            throw new IllegalArgumentException(
                    name + " must be from " + least + " to " + most + ", but is " + argument);
        }
    }

    /// Returns what a callback of `operator` gave, unless that is null.
    public static <T> T produced(@Nullable T result, String operator) {
        if (result == null) {
            throw new NullPointerException(operator + " produced null, which a stream cannot carry");
        }
        return result;
    }

    public static long atLeast(long least, long argument, String name) {
        if (argument < least) {
            throw new IllegalArgumentException(name + " must be at least " + least + ", but is " + argument);
        }
        return argument;
    }
}
