package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// A step that ends with a result, and writes its leftovers.
public abstract class SinkStep<A, R extends @Nullable Object> extends EndingStep<A, A> {
    protected abstract R result() throws Exception;

    /// Whether the sink has its result before it has read anything.
    protected boolean startsFinished() throws Exception {
        return false;
    }

    @Override
    protected final boolean start() throws Exception {
        return startsFinished() ? finish() : super.start();
    }

    @Override
    protected final void end(@Nullable Object done) throws Exception {
        endWith(result());
    }

    protected final boolean finish() {
        try {
            return stop(result());
        } catch (Exception e) {
            return fail(e);
        }
    }

    protected final boolean finishBefore(A leftover) {
        next.accept(leftover);
        return finish();
    }
}
