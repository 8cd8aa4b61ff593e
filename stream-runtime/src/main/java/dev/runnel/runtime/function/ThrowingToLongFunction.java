package dev.runnel.runtime.function;

/// A measure, such as a cost or a weight, that may throw.
@FunctionalInterface
public interface ThrowingToLongFunction<A> {
    /// Measures `value`.
    long applyAsLong(A value) throws Exception;
}
