package dev.runnel.runtime.function;

/// An action on two arguments that may throw.
@FunctionalInterface
public interface ThrowingBiConsumer<A, B> {
    /// Acts on the two arguments.
    void accept(A first, B second) throws Exception;
}
