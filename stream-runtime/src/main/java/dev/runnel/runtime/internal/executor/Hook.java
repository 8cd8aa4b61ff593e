package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/// An action that another thread may set off, and whose failure belongs to the run. It is *armed*, then *fired* or
/// *disarmed*, under its monitor: so disarming waits for an action that is running, and none starts after it.
public final class Hook implements Runnable {
    private @Nullable ThrowingRunnable armed;
    private @Nullable Throwable failure;

    public Hook(ThrowingRunnable action) {
        this.armed = action;
    }

    @Override
    public synchronized void run() {
        ThrowingRunnable action = armed;
        armed = null;
        try {
            if (action != null) {
                action.run();
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
    }

    /// Returns `outcome`, combined with whatever the action threw.
    public synchronized @Nullable Throwable disarm(@Nullable Throwable outcome) {
        armed = null;
        return failure == null ? outcome : Failures.combine(outcome, failure);
    }
}
