package dev.runnel.io.net;

import dev.runnel.runtime.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/// Barks on the Reactor's thread whenever it has not been fed for its limit. Feeding only notes the time, and the one
/// timer catches up when it fires: so a busy connection sets no timers. Any thread may feed it.
abstract class Watchdog implements ThrowingRunnable {
    private final Timers timers;
    private volatile long fedAt;
    private @Nullable Timer timer;

    Watchdog(Timers timers) {
        this.timers = timers;
    }

    /// In nanoseconds.
    abstract long limit();

    abstract void bark();

    /// Returns the time.
    long feed() {
        long now = timers.now();
        fedAt = now;
        return now;
    }

    boolean isStarved() {
        return timers.now() - fedAt >= limit();
    }

    synchronized void start() {
        feed();
        if (timer == null) {
            timer = timers.add(limit(), this);
        }
    }

    synchronized void stop() {
        if (timer != null) {
            timer.cancel();
        }
    }

    /// It is its own timer's task, which spares every connection an object.
    @Override
    public final void run() {
        long left = limit() - (timers.now() - fedAt);
        synchronized (this) {
            timer = timers.add(left > 0 ? left : limit(), this);
        }
        if (left <= 0) {
            bark();
        }
    }
}
