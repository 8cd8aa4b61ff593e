package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.testkit.VirtualTime;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Warmup;

/// 100,000 ticks of the testkit's clock, across a boundary, in a fresh JVM. The ideal is two seconds in all.
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(3)
public class TimeVirtualTicks extends Workload {
    public TimeVirtualTicks() {
        super(0);
    }

    @Override
    public List<Jvm> jvms(List<Jvm> requested) {
        return List.of(Jvm.CLEAN);
    }

    @Override
    public int elements() {
        return 100_000;
    }

    @Override
    public Optional<Ideal> ideal() {
        return Optional.of(new Ideal(2e9 / elements(), 0, 1));
    }

    @Benchmark
    public long runnel() throws Exception {
        var sum = new Checksum();
        VirtualTime.run(_ ->
                Stream.tick(Duration.ofSeconds(1)).buffer(1).take(elements()).runForEach(sum::add));
        return sum.value();
    }
}
