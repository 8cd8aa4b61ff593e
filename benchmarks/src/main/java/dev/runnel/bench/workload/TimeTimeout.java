package dev.runnel.bench.workload;

import dev.runnel.bench.workload.Records.Order;
import java.time.Duration;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;

/// An idle timeout that never comes, on a plain range.
public class TimeTimeout extends Concurrent {
    private static final Duration LIMIT = Duration.ofMinutes(1);

    /// Mutiny's own keeps each cancelled timer until it is due, which fills the heap.
    private static final ScheduledThreadPoolExecutor TIMERS =
            new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().daemon().factory());

    static {
        TIMERS.setRemoveOnCancelPolicy(true);
    }

    public TimeTimeout() {
        super(2, Order.FIXED);
    }

    @Override
    boolean computes() {
        return false;
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, size).timeout(LIMIT));
    }

    @Benchmark
    public long reactor() {
        return run(flux(0, size).timeout(LIMIT));
    }

    @Benchmark
    public long rxjava() {
        return run(flowable(0, size).timeout(LIMIT.toSeconds(), TimeUnit.SECONDS));
    }

    @Benchmark
    public long mutiny() {
        return run(multi(0, size).ifNoItem().after(LIMIT).on(TIMERS).fail());
    }

    @Benchmark
    public long pekko() {
        return run(source(0, size).idleTimeout(LIMIT), BUFFER);
    }
}
