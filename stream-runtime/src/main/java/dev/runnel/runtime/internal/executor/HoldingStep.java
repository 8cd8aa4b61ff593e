package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// A step that holds elements, and hands them over before any ending.
public abstract class HoldingStep<A, B> extends EndingStep<A, B> {
    protected abstract void flush();

    @Override
    protected final void end(@Nullable Object done) {
        flush();
    }

    @Override
    protected final void upstreamFailed(Exception failure) {
        flushAndFail(failure);
    }

    protected final boolean flushAndFail(Exception failure) {
        run.fiber.notice(failure);
        if (!run.fiber.mustStop()) {
            flush();
        }
        return fail(failure);
    }
}
