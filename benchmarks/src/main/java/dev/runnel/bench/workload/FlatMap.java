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

/// Expands each element into an inner stream. The time is for each inner element.
///
/// The inner streams are synchronous, so the peers' merging `flatMap` keeps their order and competes with `concatMap`.
public abstract class FlatMap extends Workload {
    private final int inner;

    FlatMap(int inner) {
        super(2);
        this.inner = inner;
    }

    /// Inner streams of 10.
    public static class Ten extends FlatMap {
        public Ten() {
            super(10);
        }
    }

    /// Inner streams of 1,000.
    public static class Thousand extends FlatMap {
        public Thousand() {
            super(1000);
        }
    }

    private int outer() {
        return Math.ceilDiv(size, inner);
    }

    @Override
    public int elements() {
        return outer() * inner;
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.range(0, outer()).flatMap(n -> Stream.range(n, n + inner)).runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactorConcatMap() {
        var sum = new Checksum();
        Flux.range(0, outer()).concatMap(n -> Flux.range(n, inner)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactorFlatMap() {
        var sum = new Checksum();
        Flux.range(0, outer()).flatMap(n -> Flux.range(n, inner)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowableConcatMap() {
        var sum = new Checksum();
        Flowable.range(0, outer()).concatMap(n -> Flowable.range(n, inner)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowableFlatMap() {
        var sum = new Checksum();
        Flowable.range(0, outer()).flatMap(n -> Flowable.range(n, inner)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservableConcatMap() {
        var sum = new Checksum();
        Observable.range(0, outer()).concatMap(n -> Observable.range(n, inner)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservableFlatMap() {
        var sum = new Checksum();
        Observable.range(0, outer()).flatMap(n -> Observable.range(n, inner)).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createFrom()
                .range(0, outer())
                .concatMap(n -> Multi.createFrom().range(n, n + inner))
                .subscribe()
                .with(sum::add);
        return sum.value();
    }

    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.range(0, outer() - 1)
                .flatMapConcat(n -> Source.range(n, n + inner - 1))
                .runForeach(sum::add, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        IntStream.range(0, outer())
                .boxed()
                .flatMap(n -> IntStream.range(n, n + inner).boxed())
                .forEach(sum::add);
        return sum.value();
    }
}
