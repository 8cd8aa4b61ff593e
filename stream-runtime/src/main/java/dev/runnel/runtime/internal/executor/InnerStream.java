package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// Opens an inner stream above a step's upstream, and stays between the two so that the inner stream's failure is not
/// offered to upstream's handlers. If nothing is left of upstream, the inner stream is a tail call, except where a
/// listener has to tell it from the stream around it.
final class InnerStream<B> extends Frame {
    private final Step<?, B> step;
    private @Nullable Node<B> unopened;

    /// The one that was innermost before this was opened.
    @Nullable
    InnerStream<?> outer;

    /// A [MainLine] goes through it.
    volatile boolean carriesInput;

    /// Upstream's listener, who hears nothing of the inner stream.
    private @Nullable LooseEnds<?> upstreamListener;

    InnerStream(Step<?, B> step, Node<B> inner) {
        this.step = step;
        this.unopened = inner;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    void resume(Executor run, @Nullable Object done) throws Exception {
        Node<B> inner = unopened;
        if (inner == null) {
            close(run);
            return;
        }
        unopened = null;
        if (run.top != step.home || (step.looseEnds != null && (run.inner == null || run.inner.carriesInput))) {
            run.push(this);
            outer = run.inner;
            run.inner = this;
            upstreamListener = run.looseEnds;
            run.looseEnds = step.looseEnds;
        }
        run.open(inner, step.next);
    }

    @Override
    void close(Executor run) {
        if (unopened == null) {
            run.inner = outer;
            run.looseEnds = upstreamListener;
        }
    }

    @Override
    void failed(Executor run, Exception failure) {
        close(run);
        run.closingTo = step.home;
    }
}
