package dev.runnel.testkit;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Fails a test whose threads have not all been at rest for a while, by the real clock. It is *watching*,
/// then *closed*; the monitor guards both.
final class Watchdog implements AutoCloseable {
    private final VirtualScheduler scheduler;
    private final Duration limit;
    private @Nullable Runnable cancelTimer;

    Watchdog(VirtualScheduler scheduler, Duration limit) {
        this.scheduler = scheduler;
        this.limit = limit;
        watch();
    }

    private synchronized void watch() {
        long progress = scheduler.progress();
        cancelTimer = scheduler.real.schedule(TimeUnit.NANOSECONDS.convert(limit), () -> check(progress));
    }

    private synchronized void check(long before) {
        if (cancelTimer != null) {
            if (scheduler.progress() == before) {
                scheduler.fail(
                        "its threads have not come to rest for " + Timeline.format(limit.toNanos())
                                + " of real time. Virtual"
                                + " time stands still while a thread is busy, or blocked outside the library as in Thread.sleep");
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
