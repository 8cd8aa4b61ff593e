package dev.runnel.runtime.function;

import org.jspecify.annotations.Nullable;

/// An action on a value that may throw.
@FunctionalInterface
public interface ThrowingConsumer<A extends @Nullable Object> {
    /// Acts on `value`.
    void accept(A value) throws Exception;
}
