package dev.runnel.runtime.internal.fiber;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/// The shared timer. It is a platform thread, so it fires while every carrier is busy; and a daemon that exits when
/// it is idle. It inherits nothing from whoever happens to start it.
final class Timer {
    private static final ScheduledThreadPoolExecutor EXECUTOR = new ScheduledThreadPoolExecutor(1, Timer::newThread);

    static {
        EXECUTOR.setKeepAliveTime(1, TimeUnit.SECONDS);
        EXECUTOR.allowCoreThreadTimeOut(true);
        EXECUTOR.setRemoveOnCancelPolicy(true);
    }

    private static final ScopedValue<Boolean> FIRING = ScopedValue.newInstance();

    private Timer() {}

    static boolean isCurrent() {
        return FIRING.isBound();
    }

    /// Returns what cancels it.
    static Runnable schedule(long nanos, Runnable action) {
        Future<?> scheduled = EXECUTOR.schedule(action, nanos, TimeUnit.NANOSECONDS);
        return () -> scheduled.cancel(false);
    }

    private static Thread newThread(Runnable body) {
        Thread thread = Thread.ofPlatform()
                .name("runnel-timer")
                .daemon()
                .inheritInheritableThreadLocals(false)
                .unstarted(() -> ScopedValue.where(FIRING, true).run(body));
        thread.setContextClassLoader(null);
        return thread;
    }
}
