package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import java.util.Iterator;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;

/// Adds two streams of numbers pair by pair.
public class Zip extends Workload {
    public Zip() {
        super(2);
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.range(0, size).zipWith(Stream.range(1, size + 1), Integer::sum).runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactor() {
        var sum = new Checksum();
        Flux.range(0, size).zipWith(Flux.range(1, size), Integer::sum).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowable() {
        var sum = new Checksum();
        Flowable.range(0, size).zipWith(Flowable.range(1, size), Integer::sum).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservable() {
        var sum = new Checksum();
        Observable.range(0, size)
                .zipWith(Observable.range(1, size), Integer::sum)
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createBy()
                .combining()
                .streams(Multi.createFrom().range(0, size), Multi.createFrom().range(1, size + 1))
                .using(Integer::sum)
                .subscribe()
                .with(sum::add);
        return sum.value();
    }

    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.range(0, size - 1)
                .zipWith(Source.range(1, size), Integer::sum)
                .runForeach(sum::add, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    /// The JDK has no zip, so one side is pulled through its iterator.
    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        Iterator<Integer> right = IntStream.range(1, size + 1).boxed().iterator();
        IntStream.range(0, size).boxed().map(left -> left + right.next()).forEach(sum::add);
        return sum.value();
    }
}
