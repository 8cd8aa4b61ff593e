package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/// Runs an action after each stop and each frame that does not end well, for as long as it is on the stack. Forks
/// inherit it, and may call it from any thread, also later than that.
public final class CutListener extends Frame {
    private final ThrowingRunnable action;
    private final @Nullable CutListener outer;

    /// Its default value means open, so a fork that reads the listener without a lock cannot miss a cut.
    private volatile boolean left;

    private CutListener(ThrowingRunnable action, @Nullable CutListener outer) {
        this.action = action;
        this.outer = outer;
    }

    public static void push(Executor run, ThrowingRunnable action) {
        CutListener listener = new CutListener(action, run.onCutShort);
        run.onCutShort = listener;
        run.push(listener);
    }

    void cut() throws Exception {
        for (CutListener listener = this; listener != null; listener = listener.outer) {
            if (!listener.left) {
                listener.action.run();
            }
        }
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
            action.run();
        } catch (Exception e) {
            run.addFailure(e);
        }
    }

    private void leave(Executor run) {
        left = true;
        run.onCutShort = outer;
    }
}
