package dev.runnel.runtime.function;

import org.jspecify.annotations.Nullable;

/// A condition that may throw.
@FunctionalInterface
public interface ThrowingPredicate<A extends @Nullable Object> {
    /// Tells whether the condition holds for `value`.
    boolean test(A value) throws Exception;
}
