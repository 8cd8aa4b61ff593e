package dev.runnel.runtime.function;

import org.jspecify.annotations.Nullable;

/// A function that may throw.
@FunctionalInterface
public interface ThrowingFunction<A extends @Nullable Object, B extends @Nullable Object> {
    /// Computes the result for `value`.
    B apply(A value) throws Exception;
}
