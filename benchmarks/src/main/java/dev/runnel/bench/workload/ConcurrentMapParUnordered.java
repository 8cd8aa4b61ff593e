package dev.runnel.bench.workload;

import dev.runnel.bench.library.Threads;
import io.smallrye.mutiny.Uni;
import org.openjdk.jmh.annotations.Benchmark;

/// As [ConcurrentMapPar.Cheap], with results in any order. The peers' 16 rails each run two elements ahead.
public class ConcurrentMapParUnordered extends Concurrent {
    private static final int AHEAD = BUFFER / WIDTH;

    public ConcurrentMapParUnordered() {
        super(3, Order.FREE);
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, size).mapParUnordered(WIDTH, this::call));
    }

    @Benchmark
    public long reactorFlatMap() {
        return run(flux(0, size).flatMap(n -> mono(n, Threads.VIRTUAL), BUFFER, 1));
    }

    @Benchmark
    public long reactorRails() {
        return run(flux(0, size)
                .parallel(WIDTH, BUFFER)
                .runOn(Threads.VIRTUAL.reactor(), AHEAD)
                .map(this::call)
                .sequential(AHEAD));
    }

    @Benchmark
    public long rxjavaFlatMap() {
        return run(flowable(0, size).flatMapSingle(n -> single(n, Threads.VIRTUAL), false, BUFFER));
    }

    @Benchmark
    public long rxjavaRails() {
        return run(flowable(0, size)
                .parallel(WIDTH, BUFFER)
                .runOn(Threads.VIRTUAL.rxjava(), AHEAD)
                .map(this::call)
                .sequential(AHEAD));
    }

    @Benchmark
    public long mutiny() {
        return run(multi(0, size)
                .onItem()
                .transformToUni(n -> Uni.createFrom().item(() -> call(n)).runSubscriptionOn(Threads.VIRTUAL.executor()))
                .merge(BUFFER));
    }

    @Benchmark
    public long pekko() {
        return run(source(0, size).mapAsyncUnordered(BUFFER, this::future), BUFFER);
    }
}
