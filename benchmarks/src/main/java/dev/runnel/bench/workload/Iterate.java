package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;

/// The start of an endless stream in which each element is computed from the one before.
public class Iterate extends Workload {
    public Iterate() {
        super(1.5);
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.iterate(0, n -> n + 1).take(size).runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactor() {
        var sum = new Checksum();
        Flux.<Integer, Integer>generate(() -> 0, (n, out) -> {
                    out.next(n);
                    return n + 1;
                })
                .take(size)
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowable() {
        var sum = new Checksum();
        Flowable.<Integer, Integer>generate(() -> 0, (n, out) -> {
                    out.onNext(n);
                    return n + 1;
                })
                .take(size)
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservable() {
        var sum = new Checksum();
        Observable.<Integer, Integer>generate(() -> 0, (n, out) -> {
                    out.onNext(n);
                    return n + 1;
                })
                .take(size)
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createFrom()
                .<Integer, Integer>generator(() -> 0, (n, out) -> {
                    out.emit(n);
                    return n + 1;
                })
                .select()
                .first(size)
                .subscribe()
                .with(sum::add);
        return sum.value();
    }

    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.iterate(0, n -> n + 1)
                .take(size)
                .runForeach(sum::add, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        java.util.stream.Stream.iterate(0, n -> n + 1).limit(size).forEach(sum::add);
        return sum.value();
    }
}
