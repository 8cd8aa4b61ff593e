package dev.runnel.bench.library;

import io.smallrye.mutiny.infrastructure.Infrastructure;
import java.util.concurrent.ScheduledThreadPoolExecutor;

/// The threads behind Mutiny's timed operators.
public final class MutinyTimers {
    /// Mutiny's own keeps each cancelled timer until it is due, which fills the heap.
    public static final ScheduledThreadPoolExecutor TIMERS =
            new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().daemon().factory());

    static {
        TIMERS.setRemoveOnCancelPolicy(true);
    }

    private MutinyTimers() {}

    /// Ends Mutiny's own timer thread, which is no daemon and would keep the JVM from exiting.
    public static void stopDefault() {
        Infrastructure.getDefaultWorkerPool().shutdownNow();
    }
}
