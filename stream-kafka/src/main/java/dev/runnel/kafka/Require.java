package dev.runnel.kafka;

import java.util.Objects;

/// Checks of arguments.
final class Require {
    private Require() {}

    static <T> T notNull(T value, String name) {
        return Objects.requireNonNull(value, name + " must not be null");
    }

    static String notBlank(String value, String name) {
        that(!notNull(value, name).isBlank(), name + " must not be blank");
        return value;
    }

    static void that(boolean met, String message) {
        if (!met) {
            throw new IllegalArgumentException(message);
        }
    }
}
