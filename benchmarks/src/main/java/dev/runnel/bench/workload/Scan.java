package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;

/// A running total, with its zero first.
public class Scan extends Workload {
    public Scan() {
        super(2);
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.range(0, size).scan(0, Integer::sum).runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactor() {
        var sum = new Checksum();
        Flux.range(0, size).scan(0, Integer::sum).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowable() {
        var sum = new Checksum();
        Flowable.range(0, size).scan(0, Integer::sum).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservable() {
        var sum = new Checksum();
        Observable.range(0, size).scan(0, Integer::sum).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createFrom()
                .range(0, size)
                .onItem()
                .scan(() -> 0, Integer::sum)
                .subscribe()
                .with(sum::add);
        return sum.value();
    }

    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.range(0, size - 1)
                .scan(0, Integer::sum)
                .runForeach(sum::add, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        sum.add(0); // The gatherer leaves the zero out.
        IntStream.range(0, size)
                .boxed()
                .gather(Gatherers.scan(() -> 0, Integer::sum))
                .forEach(sum::add);
        return sum.value();
    }
}
