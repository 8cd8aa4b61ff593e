package dev.runnel.bench.workload;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import dev.runnel.bench.library.Threads;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.function.ThrowingFunction;
import io.reactivex.rxjava3.core.Flowable;
import io.smallrye.mutiny.Multi;
import java.util.Collections;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.stream.Attributes;
import org.apache.pekko.stream.javadsl.Broadcast;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;

/// Gives every element to four branches, which each fold them on a thread or worker of their own, behind a buffer of
/// 256. The time is for each element of the source.
public class ConcurrentBroadcast extends Concurrent {
    private static final int BRANCHES = 4;
    private static final int CAPACITY = 256;

    public ConcurrentBroadcast() {
        super(3, Order.FREE);
    }

    @Benchmark
    @Override
    public long runnel() {
        ThrowingFunction<Stream<Integer>, Stream<? extends Integer>> branch =
                stream -> stream.transduce(Sink.<Integer, Integer>fold(0, Concurrent::fold));
        return run(stream(0, size).broadcast(BufferStrategy.suspend(CAPACITY), Collections.nCopies(BRANCHES, branch)));
    }

    @Benchmark
    public long reactor() {
        var scheduler = Threads.VIRTUAL.reactor();
        return run(flux(0, size)
                .subscribeOn(scheduler)
                .publish(
                        shared -> Flux.range(0, BRANCHES)
                                .flatMap(_ ->
                                        shared.publishOn(scheduler, CAPACITY).reduce(0, Concurrent::fold)),
                        CAPACITY));
    }

    @Benchmark
    public long rxjava() {
        var scheduler = Threads.VIRTUAL.rxjava();
        return run(flowable(0, size)
                .subscribeOn(scheduler)
                .publish(
                        shared -> Flowable.range(0, BRANCHES)
                                .flatMapSingle(_ -> shared.observeOn(scheduler, false, CAPACITY)
                                        .reduce(0, Concurrent::fold)),
                        CAPACITY));
    }

    @Benchmark
    public long mutiny() {
        var executor = Threads.VIRTUAL.executor();
        var shared = multi(0, size).runSubscriptionOn(executor).broadcast().toAtLeast(BRANCHES);
        return run(Multi.createFrom().range(0, BRANCHES).flatMap(_ -> folded(shared.emitOn(executor, CAPACITY))));
    }

    @Benchmark
    public long pekko() {
        var branch = org.apache.pekko.stream.javadsl.Sink.<Integer, Integer>fold(0, Concurrent::fold)
                .async();
        var branches = org.apache.pekko.stream.javadsl.Sink.<Integer, Integer, CompletionStage<Integer>>combine(
                Collections.nCopies(BRANCHES, branch), Broadcast::create);
        var sum = new Checksum();
        source(0, size)
                .runWith(branches.addAttributes(Attributes.inputBuffer(CAPACITY, CAPACITY)), Pekko.SYSTEM)
                .forEach(result -> consume(sum, result.toCompletableFuture().join()));
        return sum.value();
    }
}
