package dev.runnel.internal;

import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.LooseEnds;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.SinkRun;
import dev.runnel.runtime.internal.executor.Stage;
import org.jspecify.annotations.Nullable;

/// Runs a sink on the side. A consumer that has had enough ends its input, also from beyond a boundary, where that is
/// a cancellation: otherwise a run could succeed while its sink was rolled back.
public final class TapSink<A> extends EndingStep<A, A> {
    private final Node<A> sink;

    @SuppressWarnings("NullAway.Init") // start() comes first
    private SinkRun<A, @Nullable Object> side;

    private TapSink(Node<A> sink) {
        this.sink = sink;
    }

    public static <A> Stage<A, A> stage(Node<A> sink) {
        return Stage.of(() -> new TapSink<>(sink));
    }

    @Override
    protected boolean start() throws Exception {
        LooseEnds.report(run, LooseEnd.SIDE_SINK);
        side = new SinkRun<>(this);
        run.fiber().dismissal().finish(() -> side.start(sink));
        run.onClose(() -> {
            if (run.isContent() && !side.isFinished()) {
                run.fiber().waitMasked(side::end);
            }
        });
        return super.start();
    }

    @Override
    public boolean accept(A element) {
        return toSide(() -> side.offer(element)) && next.accept(element);
    }

    @Override
    protected boolean idle() {
        return toSide(side::idle);
    }

    @Override
    protected void end(@Nullable Object done) {
        if (toSide(side::end)) {
            endWith(done);
        }
    }

    @Override
    protected void upstreamFailed(Exception failure) {
        if (!side.isFinished()) {
            side.fail(failure);
        }
        fail(failure);
    }

    private boolean toSide(Runnable call) {
        try {
            if (!side.isFinished()) {
                run.fiber().dismissal().finish(call);
            }
            return !run.halted();
        } catch (Exception e) {
            return fail(e);
        }
    }
}
