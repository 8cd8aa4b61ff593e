package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/// Tells a listener of each [LooseEnd] upstream, for as long as it is on the stack. The steps and forks upstream
/// inherit it, and may report from any thread, also later than that.
public class LooseEnds<A> extends PassingStep<A> {
    private final ThrowingConsumer<? super LooseEnd> listener;

    /// Its default value means open, so a fork that reads this step without a lock cannot miss a report.
    private volatile boolean left;

    public LooseEnds(ThrowingConsumer<? super LooseEnd> listener) {
        this.listener = listener;
    }

    /// Tells the listeners downstream of `step`.
    public static void report(Step<?, ?> step, LooseEnd end) throws Exception {
        tell(step.looseEnds, end, null);
    }

    /// `node`, which reports `end` before it starts.
    public static <A> Node<A> announcing(LooseEnd end, Node<A> node) {
        return Nodes.within((_, next) -> {
            report(next, end);
            return node;
        });
    }

    /// Tells the listeners of `run` that it has closed a frame before its end.
    static void reportCut(Executor run) throws Exception {
        tell(run.looseEnds, LooseEnd.CUT_SHORT, run);
    }

    /// `cutIn` is null for any other loose end.
    boolean hears(@Nullable Executor cutIn) {
        return true;
    }

    private static void tell(@Nullable LooseEnds<?> nearest, LooseEnd end, @Nullable Executor cutIn) throws Exception {
        for (LooseEnds<?> step = nearest; step != null; step = step.next.looseEnds) {
            if (!step.left && step.hears(cutIn)) {
                step.listener.accept(end);
            }
        }
    }

    @Override
    protected boolean start() throws Exception {
        looseEnds = this;
        run.looseEnds = this;
        return super.start();
    }

    @Override
    protected void end(@Nullable Object done) throws Exception {
        leave();
        super.end(done);
    }

    @Override
    protected void upstreamFailed(Exception failure) throws Exception {
        leave();
        listener.accept(LooseEnd.CUT_SHORT);
        fail(failure);
    }

    @Override
    void close(Executor run) {
        leave();
        try {
            listener.accept(LooseEnd.CUT_SHORT);
        } catch (Exception e) {
            run.addFailure(e);
        }
    }

    private void leave() {
        left = true;
        run.looseEnds = next.looseEnds;
    }
}
