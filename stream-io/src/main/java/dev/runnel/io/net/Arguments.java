package dev.runnel.io.net;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/// Checks of arguments. A duration that is too long for nanoseconds becomes the longest.
final class Arguments {
    private Arguments() {}

    static long nanos(Duration duration, String name) {
        require(!requireNonNull(duration, name + " must not be null").isNegative(), name, "not be negative", duration);
        return TimeUnit.NANOSECONDS.convert(duration);
    }

    static void require(boolean met, String name, String rule, Object value) {
        if (!met) {
            throw new IllegalArgumentException(name + " must " + rule + ", but is " + value);
        }
    }
}
