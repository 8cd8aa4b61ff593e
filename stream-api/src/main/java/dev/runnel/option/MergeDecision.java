package dev.runnel.option;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import org.jspecify.annotations.Nullable;

/// What a merge of two channels does when the first of them has ended. `Other` is the done value of the one that is
/// still running.
public sealed interface MergeDecision<Other extends @Nullable Object, Result extends @Nullable Object> {
    /// Cancels the other channel, and ends with `result`.
    record Done<Other extends @Nullable Object, Result extends @Nullable Object>(Result result)
            implements MergeDecision<Other, Result> {}

    /// Lets the other channel end, and ends with what `function` makes of its exit.
    record Await<Other extends @Nullable Object, Result extends @Nullable Object>(
            ThrowingFunction<? super Exit<Other>, ? extends Result> function) implements MergeDecision<Other, Result> {
        /// Refuses null.
        public Await {
            Check.notNull(function, "function");
        }
    }

    /// See [Done].
    static <Other extends @Nullable Object, Result extends @Nullable Object> MergeDecision<Other, Result> done(
            Result result) {
        return new Done<>(result);
    }

    /// See [Await].
    static <Other extends @Nullable Object, Result extends @Nullable Object> MergeDecision<Other, Result> await(
            ThrowingFunction<? super Exit<Other>, ? extends Result> function) {
        return new Await<>(function);
    }
}
