package dev.runnel.bench.workload;

import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Threads;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/// Maps in parallel and keeps the order. Each call is offloaded, so that blocking calls could overlap.
///
/// The peers have one number for the calls that run and the results that wait, and are given Runnel's window.
public abstract class ConcurrentMapPar extends Concurrent {
    private final int limit;
    private final int window;

    ConcurrentMapPar(double target, int limit, int window) {
        super(target, Order.FIXED);
        this.limit = limit;
        this.window = window;
    }

    /// A cheap function, 16 calls at once in a window of 32.
    public static class Cheap extends ConcurrentMapPar {
        public Cheap() {
            super(3, WIDTH, BUFFER);
        }

        @Benchmark
        public long reactorPool() {
            return reactor(Threads.POOL);
        }

        @Benchmark
        public long rxjavaPool() {
            return rxjava(Threads.POOL);
        }
    }

    /// A sleep of 1 ms, 1,000 calls at once. The window is no wider, or more of the peers' sleeps would overlap.
    public static class Sleep extends ConcurrentMapPar {
        private static final int LIMIT = 1000;

        public Sleep() {
            super(1.5, LIMIT, LIMIT);
        }

        @Override
        int call(int n) {
            try {
                Thread.sleep(1);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException(e);
            }
            return n;
        }

        @Override
        public Optional<Ideal> ideal() {
            return Optional.of(new Ideal(Math.ceilDiv(size, LIMIT) * 1e6 / size, 0, 2));
        }
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, size).mapPar(limit, window, this::call));
    }

    @Benchmark
    public long reactorVirtual() {
        return reactor(Threads.VIRTUAL);
    }

    final long reactor(Threads threads) {
        return run(flux(0, size).flatMapSequential(n -> mono(n, threads), window, 1));
    }

    @Benchmark
    public long rxjavaVirtual() {
        return rxjava(Threads.VIRTUAL);
    }

    final long rxjava(Threads threads) {
        return run(flowable(0, size).concatMapEager(n -> single(n, threads).toFlowable(), window, 1));
    }

    @Benchmark
    public long pekko() {
        return run(source(0, size).mapAsync(window, this::future), BUFFER);
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        IntStream.range(0, size)
                .mapToObj(this::produce)
                .gather(Gatherers.mapConcurrent(window, this::call))
                .forEach(sum::add);
        return sum.value();
    }
}
