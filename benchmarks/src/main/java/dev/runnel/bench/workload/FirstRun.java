package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Warmup;
import reactor.core.publisher.Flux;

/// The first small stream of a fresh JVM, with its class loading. The time is for the whole run.
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 0)
@Measurement(iterations = 1)
@Fork(10)
public class FirstRun extends Workload {
    public FirstRun() {
        super(1);
    }

    @Override
    public List<Jvm> jvms(List<Jvm> requested) {
        return requested.equals(List.of(Jvm.BUSY)) ? List.of() : List.of(Jvm.CLEAN);
    }

    @Override
    public int elements() {
        return 1;
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.range(0, 10)
                .map(Numbers::triple)
                .filter(Numbers::isEven)
                .map(Numbers::increment)
                .runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactor() {
        var sum = new Checksum();
        Flux.range(0, 10)
                .map(Numbers::triple)
                .filter(Numbers::isEven)
                .map(Numbers::increment)
                .subscribe(sum::add);
        return sum.value();
    }
}
