package dev.runnel.bench.workload;

import static io.reactivex.rxjava3.schedulers.Schedulers.computation;

import dev.runnel.Stream;
import dev.runnel.bench.library.Threads;
import io.reactivex.rxjava3.core.Flowable;
import io.smallrye.mutiny.Multi;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/// Merges inputs that each run on a thread or worker of their own, with a buffer of 32.
public abstract class ConcurrentMerge extends Concurrent {
    private final int inputs;

    ConcurrentMerge(int inputs) {
        super(3, Order.FREE);
        this.inputs = inputs;
    }

    /// Two inputs.
    public static class Of2 extends ConcurrentMerge {
        public Of2() {
            super(2);
        }
    }

    /// A hundred inputs.
    public static class Of100 extends ConcurrentMerge {
        public Of100() {
            super(100);
        }
    }

    private int each() {
        return Math.ceilDiv(size, inputs);
    }

    @Override
    public int elements() {
        return inputs * each();
    }

    private <S> List<S> inputs(IntFunction<S> startingAt) {
        return IntStream.range(0, inputs)
                .map(i -> i * each())
                .mapToObj(startingAt)
                .toList();
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(Stream.<Integer>mergeAll(inputs(from -> stream(from, each()))));
    }

    @Benchmark
    public long reactorVirtual() {
        return reactor(Threads.VIRTUAL.reactor());
    }

    @Benchmark
    public long reactorParallel() {
        return reactor(Schedulers.parallel());
    }

    private long reactor(Scheduler scheduler) {
        var all = inputs(from -> flux(from, each()).subscribeOn(scheduler));
        return run(Flux.merge(Flux.fromIterable(all), inputs, BUFFER));
    }

    @Benchmark
    public long rxjavaVirtual() {
        return rxjava(Threads.VIRTUAL.rxjava());
    }

    @Benchmark
    public long rxjavaComputation() {
        return rxjava(computation());
    }

    private long rxjava(io.reactivex.rxjava3.core.Scheduler scheduler) {
        var all = inputs(from -> flowable(from, each()).subscribeOn(scheduler));
        return run(Flowable.merge(all, inputs, BUFFER));
    }

    @Benchmark
    public long mutiny() {
        var all = inputs(from -> multi(from, each()).runSubscriptionOn(Threads.VIRTUAL.executor()));
        return run(Multi.createBy()
                .merging()
                .withConcurrency(inputs)
                .withRequests(BUFFER)
                .streams(all));
    }

    @Benchmark
    public long pekko() {
        var all = inputs(from -> source(from, each()).async());
        return run(all.getFirst().mergeAll(all.subList(1, inputs), false), BUFFER);
    }
}
