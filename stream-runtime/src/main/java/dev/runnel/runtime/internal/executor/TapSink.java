package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.LooseEnd;
import org.jspecify.annotations.Nullable;

/// Runs a sink on the side. It is either ended, or the reason why not is reported:
///
/// - A consumer that has had enough ends the sink's input. From beyond a boundary it does so by a dismissal, which lets
///   a call of the sink finish.
/// - Anything else that ends the sink is a [loss][Losses].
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
        LooseEnds.report(this, LooseEnd.SIDE_SINK);
        side = new SinkRun<>(this);
        run.onClose(this::reportIfUndone);
        run.onClose(this::endIfContent);
        return super.start() && toSide(() -> side.start(sink));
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
            Losses.note(run, failure);
            side.fail(failure);
        }
        fail(failure);
    }

    private boolean toSide(Runnable call) {
        try {
            if (!side.isFinished()) {
                run.finish(call);
            }
            return !run.halted();
        } catch (Exception e) {
            Losses.note(run, e);
            return fail(e);
        }
    }

    /// A dismissed fiber is cancelled for good, so there the end is masked, as a release is.
    private void endIfContent() {
        try {
            if (!side.isFinished() && !run.isFailing()) {
                run.finish(side::end);
            }
            if (!side.isFinished() && (run.isFailing() || run.halted()) && run.isContent()) {
                run.fiber.waitMasked(side::end);
            }
        } catch (Exception e) {
            run.addLoss(e);
        }
    }

    private void reportIfUndone() {
        if (side.hasSucceeded()) {
            return;
        }
        if (run.failure instanceof Cancellation) {
            Losses.noteCancelledWork(run);
        } else {
            Losses.note(run, run.failure);
        }
    }
}
