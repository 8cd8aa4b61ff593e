package dev.runnel.bench.workload;

import dev.runnel.bench.library.Checksum;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.util.ListStatistics;

/// The time that a lone element takes through an idle boundary of 256, from the source's callback to the consumer's.
///
/// The source pauses before each element, so that the consumer has gone to sleep. JMH's clock would count the pauses,
/// so the figures reach it through a profiler.
public abstract class ConcurrentLatency extends ConcurrentBoundary {
    private static final long PAUSE_NANOS = 200_000;

    /// The first elements of a run may meet threads that are still starting.
    private static final int UNTIMED = 10;

    private static ListStatistics latencies = new ListStatistics();

    private final String percentile;
    private long[] sentAt = {};

    ConcurrentLatency(String percentile) {
        super(1, 256, 1);
        this.percentile = percentile;
    }

    /// The median.
    public static class P50 extends ConcurrentLatency {
        public P50() {
            super("p50");
        }
    }

    /// The 99th percentile.
    public static class P99 extends ConcurrentLatency {
        public P99() {
            super("p99");
        }
    }

    @Override
    public int elements() {
        return UNTIMED + Math.ceilDiv(size, 20);
    }

    @Override
    protected void prepare() {
        sentAt = new long[elements()];
    }

    @Override
    int produce(int n) {
        // In a loop, because a permit left over from the library's own parking would cut the pause short.
        long end = System.nanoTime() + PAUSE_NANOS;
        for (long left = PAUSE_NANOS; left > 0; left = end - System.nanoTime()) {
            LockSupport.parkNanos(left);
        }
        sentAt[n] = System.nanoTime();
        return n;
    }

    @Override
    void consume(Checksum sum, int n) {
        if (n >= UNTIMED) {
            latencies.addValue((double) (System.nanoTime() - sentAt[n]));
        }
        sum.add(n);
    }

    @Override
    public void configure(ChainedOptionsBuilder settings) {
        // By its binary name: given a nested class, JMH would look for the canonical one.
        settings.addProfiler(Percentiles.class.getName());
    }

    @Override
    public double nanos(RunResult result) {
        return median(Objects.requireNonNull(result.getSecondaryResults().get(percentile)));
    }

    /// Reports the latencies of each iteration.
    public static class Percentiles implements InternalProfiler {
        @Override
        public String getDescription() {
            return "Latency through a boundary";
        }

        @Override
        public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
            latencies = new ListStatistics();
        }

        @Override
        public List<ScalarResult> afterIteration(
                BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
            return IntStream.of(50, 99)
                    .mapToObj(p -> new ScalarResult("p" + p, latencies.getPercentile(p), "ns", AggregationPolicy.AVG))
                    .toList();
        }
    }
}
