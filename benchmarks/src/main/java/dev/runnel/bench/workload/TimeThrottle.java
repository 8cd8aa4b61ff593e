package dev.runnel.bench.workload;

import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;

/// A token bucket that never runs dry. Of the peers, only Pekko has one.
public class TimeThrottle extends Concurrent {
    private static final int RATE = 1_000_000_000;
    private static final Duration SECOND = Duration.ofSeconds(1);

    public TimeThrottle() {
        super(2, Order.FIXED);
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, size).throttle(RATE, SECOND));
    }

    @Benchmark
    public long pekko() {
        return run(source(0, size).throttle(RATE, SECOND), BUFFER);
    }
}
