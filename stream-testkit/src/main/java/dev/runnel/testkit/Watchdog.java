package dev.runnel.testkit;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Fails a test whose threads have not all been at rest for a while, by the real clock. It is *watching*,
/// then *closed*; the monitor guards both.
final class Watchdog implements AutoCloseable {
    private final VirtualScheduler scheduler;
    private final long limitNanos;
    private @Nullable Runnable cancelTimer;

    Watchdog(VirtualScheduler scheduler, long limitNanos) {
        this.scheduler = scheduler;
        this.limitNanos = limitNanos;
        watch();
    }

    private synchronized void watch() {
        long progress = scheduler.progress();
        cancelTimer = scheduler.real.schedule(limitNanos, () -> check(progress));
    }

    private synchronized void check(long before) {
        if (cancelTimer != null) {
            if (scheduler.progress() == before) {
                scheduler.fail("its threads have not come to rest for " + Timeline.format(limitNanos)
                        + " of real time. Virtual time stands still while a thread is busy, or blocked outside the"
                        + " library as in Thread.sleep");
            }
            watch();
        }
    }

    @Override
    public synchronized void close() {
        Objects.requireNonNull(cancelTimer).run();
        cancelTimer = null;
    }
}
