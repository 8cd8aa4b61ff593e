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

/// Builds and runs a stream of 10 elements. The time is for the whole run.
public class SmallRun extends Workload {
    public SmallRun() {
        super(1.5);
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

    @Benchmark
    public long rxjavaFlowable() {
        var sum = new Checksum();
        Flowable.range(0, 10)
                .map(Numbers::triple)
                .filter(Numbers::isEven)
                .map(Numbers::increment)
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservable() {
        var sum = new Checksum();
        Observable.range(0, 10)
                .map(Numbers::triple)
                .filter(Numbers::isEven)
                .map(Numbers::increment)
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createFrom()
                .range(0, 10)
                .map(Numbers::triple)
                .filter(Numbers::isEven)
                .map(Numbers::increment)
                .subscribe()
                .with(sum::add);
        return sum.value();
    }

    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.range(0, 10 - 1)
                .map(Numbers::triple)
                .filter(Numbers::isEven)
                .map(Numbers::increment)
                .runForeach(sum::add, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        IntStream.range(0, 10)
                .boxed()
                .map(Numbers::triple)
                .filter(Numbers::isEven)
                .map(Numbers::increment)
                .forEach(sum::add);
        return sum.value();
    }
}
