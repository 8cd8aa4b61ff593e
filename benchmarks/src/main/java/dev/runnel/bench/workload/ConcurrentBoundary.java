package dev.runnel.bench.workload;

import static io.reactivex.rxjava3.schedulers.Schedulers.computation;

import dev.runnel.bench.library.Threads;
import java.util.concurrent.Executor;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/// Hands elements from one thread to the next through bounded buffers.
///
/// The peers move their source to a worker of its own. Otherwise they would fuse the boundary away, or run the source
/// on the consumer's thread when it asks for more. The `map` between two boundaries keeps those apart.
public abstract class ConcurrentBoundary extends Concurrent {
    private final int capacity;
    private final int boundaries;

    ConcurrentBoundary(double target, int capacity, int boundaries) {
        super(target, Order.FIXED);
        this.capacity = capacity;
        this.boundaries = boundaries;
    }

    /// One boundary of 16.
    public static class Of16 extends ConcurrentBoundary {
        public Of16() {
            super(3, 16, 1);
        }
    }

    /// One boundary of 256.
    public static class Of256 extends ConcurrentBoundary {
        public Of256() {
            super(3, 256, 1);
        }
    }

    /// One boundary of 4,096.
    public static class Of4096 extends ConcurrentBoundary {
        public Of4096() {
            super(3, 4096, 1);
        }
    }

    /// Three boundaries of 256 in a row.
    public static class Three extends ConcurrentBoundary {
        public Three() {
            super(3, 256, 3);
        }
    }

    /// One boundary of 256 after a plain range, whose elements may cross in batches.
    public static class Range extends Of256 {
        @Override
        boolean computes() {
            return false;
        }
    }

    @Benchmark
    @Override
    public long runnel() {
        var stream = stream(0, elements()).buffer(capacity);
        for (int i = 1; i < boundaries; i++) {
            stream = stream.map(Numbers::increment).buffer(capacity);
        }
        return run(stream);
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
        var flux = flux(0, elements()).subscribeOn(scheduler).publishOn(scheduler, capacity);
        for (int i = 1; i < boundaries; i++) {
            flux = flux.map(Numbers::increment).publishOn(scheduler, capacity);
        }
        return run(flux);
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
        var flowable = flowable(0, elements()).subscribeOn(scheduler).observeOn(scheduler, false, capacity);
        for (int i = 1; i < boundaries; i++) {
            flowable = flowable.map(Numbers::increment).observeOn(scheduler, false, capacity);
        }
        return run(flowable);
    }

    @Benchmark
    public long mutiny() {
        Executor executor = Threads.VIRTUAL.executor();
        var multi = multi(0, elements()).runSubscriptionOn(executor).emitOn(executor, capacity);
        for (int i = 1; i < boundaries; i++) {
            multi = multi.map(Numbers::increment).emitOn(executor, capacity);
        }
        return run(multi);
    }

    @Benchmark
    public long pekko() {
        var source = source(0, elements()).async();
        for (int i = 1; i < boundaries; i++) {
            source = source.map(Numbers::increment).async();
        }
        return run(source, capacity);
    }
}
