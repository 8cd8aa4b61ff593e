package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import io.reactivex.rxjava3.core.BackpressureStrategy;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink.OverflowStrategy;

/// A hand-written loop that pushes into a sink. The peers turn their overflow buffers off: the sink never lags.
public class Generate extends Workload {
    public Generate() {
        super(1.5);
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.<Integer>generate(out -> {
                    for (int n = 0; n < size; n++) {
                        out.write(n);
                    }
                })
                .runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactor() {
        var sum = new Checksum();
        Flux.<Integer>push(
                        out -> {
                            for (int n = 0; n < size; n++) {
                                out.next(n);
                            }
                            out.complete();
                        },
                        OverflowStrategy.IGNORE)
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowable() {
        var sum = new Checksum();
        Flowable.<Integer>create(
                        out -> {
                            for (int n = 0; n < size; n++) {
                                out.onNext(n);
                            }
                            out.onComplete();
                        },
                        BackpressureStrategy.MISSING)
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservable() {
        var sum = new Checksum();
        Observable.<Integer>create(out -> {
                    for (int n = 0; n < size; n++) {
                        out.onNext(n);
                    }
                    out.onComplete();
                })
                .subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createFrom()
                .<Integer>emitter(
                        out -> {
                            for (int n = 0; n < size; n++) {
                                out.emit(n);
                            }
                            out.complete();
                        },
                        BackPressureStrategy.IGNORE)
                .subscribe()
                .with(sum::add);
        return sum.value();
    }

    /// Pekko has no source that a loop can push into without a queue, so it pulls an iterator.
    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.fromIterator(() -> IntStream.range(0, size).iterator())
                .runForeach(sum::add, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        java.util.stream.Stream.of(size)
                .<Integer>mapMulti((count, out) -> {
                    for (int n = 0; n < count; n++) {
                        out.accept(n);
                    }
                })
                .forEach(sum::add);
        return sum.value();
    }
}
