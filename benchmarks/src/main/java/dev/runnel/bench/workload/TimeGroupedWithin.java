package dev.runnel.bench.workload;

import dev.runnel.bench.library.Checksum;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;

/// Batches by the hundred, with a time limit that never comes. The peers do that on one thread, under a lock.
public abstract class TimeGroupedWithin extends Concurrent {
    private static final int BATCH = 100;
    private static final Duration LIMIT = Duration.ofMinutes(1);

    TimeGroupedWithin() {
        super(3, Order.FIXED);
    }

    /// From a source that computes each element.
    public static class Computed extends TimeGroupedWithin {}

    /// From a plain range.
    public static class Chunked extends TimeGroupedWithin {
        @Override
        boolean computes() {
            return false;
        }
    }

    private static int digest(List<Integer> batch) {
        var sum = new Checksum();
        sum.addAll(batch);
        return Long.hashCode(sum.value());
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, size).groupedWithin(BATCH, LIMIT).map(TimeGroupedWithin::digest));
    }

    @Benchmark
    public long reactor() {
        return run(flux(0, size).bufferTimeout(BATCH, LIMIT).map(TimeGroupedWithin::digest));
    }

    /// It ends with an empty batch after a full one.
    @Benchmark
    public long rxjava() {
        return run(flowable(0, size)
                .buffer(LIMIT.toSeconds(), TimeUnit.SECONDS, BATCH)
                .filter(batch -> !batch.isEmpty())
                .map(TimeGroupedWithin::digest));
    }

    @Benchmark
    public long mutiny() {
        return run(multi(0, size).group().intoLists().of(BATCH, LIMIT).map(TimeGroupedWithin::digest));
    }

    @Benchmark
    public long pekko() {
        return run(source(0, size).groupedWithin(BATCH, LIMIT).map(TimeGroupedWithin::digest), BUFFER);
    }
}
