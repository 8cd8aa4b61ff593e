package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;

/// [FlatMap] with inner streams of one element, for which most libraries have a short cut.
public class FlatMapOne extends Workload {
    public FlatMapOne() {
        super(1.5);
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.range(0, size).flatMap(n -> Stream.of(n)).runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactorConcatMap() {
        var sum = new Checksum();
        Flux.range(0, size).concatMap(n -> Flux.just(n)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactorFlatMap() {
        var sum = new Checksum();
        Flux.range(0, size).flatMap(n -> Flux.just(n)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowableConcatMap() {
        var sum = new Checksum();
        Flowable.range(0, size).concatMap(n -> Flowable.just(n)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowableFlatMap() {
        var sum = new Checksum();
        Flowable.range(0, size).flatMap(n -> Flowable.just(n)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservableConcatMap() {
        var sum = new Checksum();
        Observable.range(0, size).concatMap(n -> Observable.just(n)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservableFlatMap() {
        var sum = new Checksum();
        Observable.range(0, size).flatMap(n -> Observable.just(n)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createFrom()
                .range(0, size)
                .concatMap(n -> Multi.createFrom().item(n))
                .subscribe()
                .with(sum::add);
        return sum.value();
    }

    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.range(0, size - 1)
                .flatMapConcat(n -> Source.single(n))
                .runForeach(sum::add, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        IntStream.range(0, size)
                .boxed()
                .flatMap(n -> java.util.stream.Stream.of(n))
                .forEach(sum::add);
        return sum.value();
    }
}
