package dev.runnel.bench.workload;

import dev.runnel.bench.library.Threads;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/// Maps in parallel, in turn for each of 16 keys, with results in the order of the input and a window of 1,024.
///
/// Reactor and RxJava have no such operator, and `groupBy` would lose the order, so each key gets a serial executor.
public class ConcurrentMapParByKey extends Concurrent {
    private static final int WINDOW = 1024;
    private static final List<Threads> LANES = IntStream.range(0, WIDTH)
            .mapToObj(_ -> Threads.of(
                    Executors.newSingleThreadExecutor(Thread.ofVirtual().factory())))
            .toList();

    public ConcurrentMapParByKey() {
        super(2, Order.FIXED);
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, size).mapParByKey(WIDTH, Concurrent::key, this::call));
    }

    @Benchmark
    public long reactor() {
        return run(flux(0, size).flatMapSequential(n -> mono(n, LANES.get(key(n))), WINDOW, 1));
    }

    @Benchmark
    public long rxjava() {
        return run(flowable(0, size)
                .concatMapEager(n -> single(n, LANES.get(key(n))).toFlowable(), WINDOW, 1));
    }

    @Benchmark
    public long pekko() {
        return run(source(0, size).mapAsyncPartitioned(WINDOW, Concurrent::key, (n, _) -> future(n)), BUFFER);
    }
}
