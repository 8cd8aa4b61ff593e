package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import org.jspecify.annotations.Nullable;

/// The part of a chunk that a step has yet to accept.
final class Rest<A> extends Frame {
    private final Step<A, ?> step;
    private final Chunk<A> chunk;
    private int from;

    private Rest(Step<A, ?> step, Chunk<A> chunk) {
        this.step = step;
        this.chunk = chunk;
    }

    /// A step that is pulled pauses at every element, so the frame that resumed it is used again.
    @SuppressWarnings("ReferenceEquality")
    static <A> Rest<?> of(Step<A, ?> step, Chunk<A> chunk, int from) {
        Rest<?> rest = step.run.resumed;
        if (rest != null && rest.step == step && rest.chunk == chunk) {
            step.run.resumed = null;
        } else {
            rest = new Rest<>(step, chunk);
        }
        rest.from = from;
        return rest;
    }

    @Override
    void resume(Executor run, @Nullable Object done) {
        run.resumed = this;
        step.acceptAll(chunk, from);
        run.resumed = null;
    }
}
