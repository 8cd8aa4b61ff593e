package dev.runnel.bench.workload;

import dev.runnel.Sink;
import dev.runnel.bench.library.Threads;
import org.apache.pekko.stream.javadsl.Flow;
import org.openjdk.jmh.annotations.Benchmark;

/// Splits the elements among 16 keys, and folds each group on a thread or worker of its own, behind a buffer of 32.
public class ConcurrentGroupByKey extends Concurrent {
    public ConcurrentGroupByKey() {
        super(2, Order.FREE);
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, size)
                .<Integer, Integer>groupByKey(
                        Concurrent::key,
                        (_, group) -> group.transduce(Sink.<Integer, Integer>fold(0, Concurrent::fold))));
    }

    @Benchmark
    public long reactor() {
        var scheduler = Threads.VIRTUAL.reactor();
        return run(flux(0, size)
                .subscribeOn(scheduler)
                // The groups share one allowance, here and in RxJava.
                .groupBy(Concurrent::key, WIDTH * BUFFER)
                .flatMap(group -> group.publishOn(scheduler, BUFFER).reduce(0, Concurrent::fold)));
    }

    @Benchmark
    public long rxjava() {
        var scheduler = Threads.VIRTUAL.rxjava();
        return run(flowable(0, size)
                .subscribeOn(scheduler)
                .groupBy(Concurrent::key, n -> n, false, WIDTH * BUFFER)
                .flatMapSingle(
                        group -> group.observeOn(scheduler, false, BUFFER).reduce(0, Concurrent::fold)));
    }

    @Benchmark
    public long mutiny() {
        var executor = Threads.VIRTUAL.executor();
        return run(multi(0, size)
                .runSubscriptionOn(executor)
                .group()
                .by(Concurrent::key, WIDTH * BUFFER)
                .flatMap(group -> folded(group.emitOn(executor, BUFFER))));
    }

    @Benchmark
    public long pekko() {
        return run(
                source(0, size)
                        .groupBy(WIDTH, Concurrent::key)
                        .via(Flow.of(Integer.class).fold(0, Concurrent::fold).async())
                        .mergeSubstreams(),
                BUFFER);
    }
}
