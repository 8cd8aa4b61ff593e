package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import org.jspecify.annotations.Nullable;

/// A step that lets elements, chunks and the ending through untouched.
public abstract class PassingStep<A> extends EndingStep<A, A> {
    @Override
    public boolean accept(A element) {
        return next.accept(element);
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        return next.acceptAll(chunk, from);
    }

    @Override
    protected void end(@Nullable Object done) throws Exception {
        endWith(done);
    }
}
