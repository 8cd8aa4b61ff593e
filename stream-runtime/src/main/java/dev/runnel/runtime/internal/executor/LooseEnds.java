package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.function.ThrowingConsumer;
import org.jspecify.annotations.Nullable;

/// Tells a listener of each [LooseEnd], for as long as it is on the stack. Forks inherit it, and may report from any
/// thread, also later than that.
public final class LooseEnds extends Frame {
    private final ThrowingConsumer<? super LooseEnd> listener;
    private final @Nullable LooseEnds outer;

    /// Its default value means open, so a fork that reads this frame without a lock cannot miss a report.
    private volatile boolean left;

    private LooseEnds(ThrowingConsumer<? super LooseEnd> listener, @Nullable LooseEnds outer) {
        this.listener = listener;
        this.outer = outer;
    }

    public static void listen(Executor run, ThrowingConsumer<? super LooseEnd> listener) {
        LooseEnds frame = new LooseEnds(listener, run.looseEnds);
        run.looseEnds = frame;
        run.push(frame);
    }

    public static void report(Executor run, LooseEnd end) throws Exception {
        for (LooseEnds frame = run.looseEnds; frame != null; frame = frame.outer) {
            if (!frame.left) {
                frame.listener.accept(end);
            }
        }
    }

    /// What an executor that works for `step` starts with.
    static @Nullable LooseEnds inheritedFrom(@Nullable Step<?, ?> step) {
        return step == null || step.run == null ? null : step.run.looseEnds;
    }

    @Override
    void resume(Executor run, @Nullable Object done) {
        run.done = done;
        leave(run);
    }

    @Override
    void close(Executor run) {
        leave(run);
        try {
            listener.accept(LooseEnd.CUT_SHORT);
        } catch (Exception e) {
            run.addFailure(e);
        }
    }

    private void leave(Executor run) {
        left = true;
        run.looseEnds = outer;
    }
}
