package dev.runnel.bench.workload;

import org.openjdk.jmh.annotations.Benchmark;

/// Sixteen calls at once that each compute for about 50 µs. The baseline is Runnel's sequential `map`.
public class ConcurrentCompute extends Concurrent {
    /// Six dependent instructions a round, so 50 µs at 3 GHz. A wait on the clock would pass while off the CPU,
    /// too.
    private static final int ROUNDS = 25_000;

    public ConcurrentCompute() {
        super(1.8, Order.FIXED);
    }

    @Override
    public int elements() {
        return Math.ceilDiv(size, 20);
    }

    @Override
    int call(int n) {
        int x = n;
        for (int i = 0; i < ROUNDS; i++) {
            x ^= x << 13;
            x ^= x >>> 17;
            x ^= x << 5;
        }
        return x;
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(stream(0, elements()).mapPar(WIDTH, this::call));
    }

    @Benchmark
    public long baseline() {
        return run(stream(0, elements()).map(this::call));
    }
}
