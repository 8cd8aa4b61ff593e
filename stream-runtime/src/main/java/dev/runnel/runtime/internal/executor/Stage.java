package dev.runnel.runtime.internal.executor;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// A node that is one [Step]. Piping into it costs nothing: the step is linked into upstream's chain.
public abstract class Stage<A, B> extends Node<B> {
    Stage() {}

    /// A stage whose steps are not class copies.
    public static <A, B> Stage<A, B> of(Callable<Step<A, B>> step) {
        return new Stage<>() {
            @Override
            Step<A, B> newStep(Step<B, ?> next) throws Exception {
                return step.call();
            }
        };
    }

    abstract Step<A, B> newStep(Step<B, ?> next) throws Exception;

    @Override
    final @Nullable Node<?> open(Executor run, Step<B, ?> next) throws Exception {
        return openAfter(Read.input(), run, next);
    }

    @Override
    @SuppressWarnings("unchecked")
    final @Nullable Node<?> openAfter(Node<?> upstream, Executor run, Step<B, ?> next) throws Exception {
        return run.link((Node<A>) upstream, newStep(next), next);
    }
}
