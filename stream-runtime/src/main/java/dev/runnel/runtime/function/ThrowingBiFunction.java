package dev.runnel.runtime.function;

import org.jspecify.annotations.Nullable;

/// A function of two arguments that may throw.
@FunctionalInterface
public interface ThrowingBiFunction<
        A extends @Nullable Object, B extends @Nullable Object, C extends @Nullable Object> {
    /// Computes the result for the two arguments.
    C apply(A first, B second) throws Exception;
}
