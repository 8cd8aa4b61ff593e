package dev.runnel.bench.workload;

import dev.runnel.bench.library.Threads;
import dev.runnel.option.Concurrency;
import org.openjdk.jmh.annotations.Benchmark;

/// Merges inner streams of 10, 16 at once, each on a thread or worker of its own. The time is for each inner element.
public class ConcurrentFlatMap extends Concurrent {
    private static final int INNER = 10;

    public ConcurrentFlatMap() {
        super(2, Order.FREE);
    }

    private int outer() {
        return Math.ceilDiv(size, INNER);
    }

    @Override
    public int elements() {
        return outer() * INNER;
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, outer()).flatMap(n -> stream(n, INNER), Concurrency.bounded(WIDTH)));
    }

    @Benchmark
    public long reactor() {
        return run(flux(0, outer()).flatMap(n -> flux(n, INNER).subscribeOn(Threads.VIRTUAL.reactor()), WIDTH, BUFFER));
    }

    @Benchmark
    public long rxjava() {
        return run(flowable(0, outer())
                .flatMap(n -> flowable(n, INNER).subscribeOn(Threads.VIRTUAL.rxjava()), false, WIDTH, BUFFER));
    }

    @Benchmark
    public long mutiny() {
        return run(multi(0, outer())
                .onItem()
                .transformToMulti(n -> multi(n, INNER).runSubscriptionOn(Threads.VIRTUAL.executor()))
                .withRequests(BUFFER)
                .merge(WIDTH));
    }

    @Benchmark
    public long pekko() {
        return run(source(0, outer()).flatMapMerge(WIDTH, n -> source(n, INNER).async()), BUFFER);
    }
}
