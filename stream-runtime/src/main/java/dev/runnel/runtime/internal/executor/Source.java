package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// The running state of a source that makes its elements in a loop.
@SuppressWarnings("NullAway.Init") // start() completes a source before it produces
public abstract class Source<A> extends Frame {
    protected Executor run;
    protected Step<A, ?> next;

    /// Feeds `next` until the end, or until it returns false; then call [#pause] if there may be more.
    protected abstract void produce() throws Exception;

    /// Has [#produce] called again when downstream wants more.
    protected final void pause() {
        run.defer(this);
    }

    final @Nullable Node<?> start(Executor run, Step<A, ?> next) throws Exception {
        this.run = run;
        this.next = next;
        produce();
        return null;
    }

    @Override
    final void resume(Executor run, @Nullable Object done) throws Exception {
        produce();
    }
}
