package dev.runnel.bench.workload;

import dev.runnel.bench.library.MutinyTimers;
import dev.runnel.bench.workload.Records.Order;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;

/// An idle timeout that never comes, on a plain range.
public class TimeTimeout extends Concurrent {
    private static final Duration LIMIT = Duration.ofMinutes(1);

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
        return run(
                multi(0, size).ifNoItem().after(LIMIT).on(MutinyTimers.TIMERS).fail());
    }

    @Benchmark
    public long pekko() {
        return run(source(0, size).idleTimeout(LIMIT), BUFFER);
    }
}
