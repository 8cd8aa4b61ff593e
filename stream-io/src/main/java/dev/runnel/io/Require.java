package dev.runnel.io;

import java.time.Duration;
import java.util.Objects;
/// Checks of arguments.

final class Require {
    private Require() {}

    static long notNegative(long value, String name) {
        if (value < 0) {
            throw new IllegalArgumentException(name + " must not be negative, but is " + value);
        }
        return value;
    }

    static int between(int least, int most, int value, String name) {
        if (value < least || value > most) {
            throw new IllegalArgumentException(name + " must be from " + least + " to " + most + ", but is " + value);
        }
        return value;
    }

    static Duration notNegative(Duration duration, String name) {
        if (Objects.requireNonNull(duration, name + " must not be null").isNegative()) {
            throw new IllegalArgumentException(name + " must not be negative, but is " + duration);
        }
        return duration;
    }

    static Duration positive(Duration duration, String name) {
        if (!Objects.requireNonNull(duration, name + " must not be null").isPositive()) {
            throw new IllegalArgumentException(name + " must be positive, but is " + duration);
        }
        return duration;
    }
}
