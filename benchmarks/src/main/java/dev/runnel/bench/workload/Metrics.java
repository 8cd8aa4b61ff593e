package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.micrometer.StreamMetrics;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import org.openjdk.jmh.annotations.Benchmark;

/// What a name and its meters add to a pipeline of three operators. The baseline is the same without them, and the
/// target is a difference of at most 2 ns.
public class Metrics extends Workload {
    private static final StreamMetrics METRICS = new StreamMetrics();

    static {
        METRICS.bindTo(new SimpleMeterRegistry());
    }

    public Metrics() {
        super(0);
    }

    private Stream<Integer> numbers() {
        return Stream.range(0, size)
                .map(Numbers::triple)
                .map(Numbers::increment)
                .map(Numbers::triple);
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        numbers().named("numbers").runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long baseline() {
        var sum = new Checksum();
        numbers().runForEach(sum::add);
        return sum.value();
    }
}
