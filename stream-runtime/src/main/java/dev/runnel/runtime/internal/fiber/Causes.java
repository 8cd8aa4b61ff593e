package dev.runnel.runtime.internal.fiber;

import java.util.Objects;
import java.util.stream.Stream;

/// Looks inside a failure.
public final class Causes {
    /// Causes can form a cycle.
    private static final int DEEPEST = 32;

    private Causes() {}

    /// `failure`, its cause, and so on.
    public static Stream<Throwable> of(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(DEEPEST);
    }
}
