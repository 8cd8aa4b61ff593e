package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import org.jspecify.annotations.Nullable;

/// How something ended: with a value, with a failure, or by cancellation.
public sealed interface Exit<A extends @Nullable Object> {
    /// It ended with `value`. For a stream that is null: it reached its end, or its consumer had enough.
    record Success<A extends @Nullable Object>(A value) implements Exit<A> {}

    /// It ended with `cause`, the very object that was thrown.
    record Failure<A extends @Nullable Object>(Throwable cause) implements Exit<A> {
        /// Refuses null.
        public Failure {
            Check.notNull(cause, "cause");
        }
    }

    /// It was cancelled or interrupted.
    record Cancelled<A extends @Nullable Object>() implements Exit<A> {}
}
