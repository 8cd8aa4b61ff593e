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

/// Batches computed numbers by the hundred. The `map` in front keeps a library from merely slicing its input.
public class Grouped extends Workload {
    private static final int BATCH = 100;

    public Grouped() {
        super(2);
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.range(0, size).map(Numbers::triple).grouped(BATCH).runForEach(sum::addAll);
        return sum.value();
    }

    @Benchmark
    public long reactor() {
        var sum = new Checksum();
        Flux.range(0, size).map(Numbers::triple).buffer(BATCH).subscribe(sum::addAll);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowable() {
        var sum = new Checksum();
        Flowable.range(0, size).map(Numbers::triple).buffer(BATCH).subscribe(sum::addAll);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservable() {
        var sum = new Checksum();
        Observable.range(0, size).map(Numbers::triple).buffer(BATCH).subscribe(sum::addAll);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createFrom()
                .range(0, size)
                .map(Numbers::triple)
                .group()
                .intoLists()
                .of(BATCH)
                .subscribe()
                .with(sum::addAll);
        return sum.value();
    }

    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.range(0, size - 1)
                .map(Numbers::triple)
                .grouped(BATCH)
                .runForeach(sum::addAll, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        IntStream.range(0, size)
                .boxed()
                .map(Numbers::triple)
                .gather(Gatherers.windowFixed(BATCH))
                .forEach(sum::addAll);
        return sum.value();
    }
}
