package dev.runnel.io.net;

import dev.runnel.runtime.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/// A task that a [Reactor] runs once, when it is due.
public final class Timer {
    final long deadline;

    /// Its place among timers with the same deadline. Set on the Reactor's thread.
    long sequence = -1;

    private final Timers timers;

    /// Taken by running it or by cancelling it, whichever comes first.
    private @Nullable ThrowingRunnable task;

    Timer(Timers timers, long deadline, ThrowingRunnable task) {
        this.timers = timers;
        this.deadline = deadline;
        this.task = task;
    }

    /// Keeps the task from running, from any thread. False means that it has started, or was cancelled before.
    public boolean cancel() {
        boolean prevented = take() != null;
        if (prevented) {
            timers.remove(this);
        }
        return prevented;
    }

    synchronized @Nullable ThrowingRunnable take() {
        ThrowingRunnable taken = task;
        task = null;
        return taken;
    }

    synchronized boolean isPending() {
        return task != null;
    }
}
