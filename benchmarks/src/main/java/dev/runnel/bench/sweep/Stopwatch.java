package dev.runnel.bench.sweep;

import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.LongSupplier;
import java.util.stream.DoubleStream;

/// Times one run, roughly and quickly.
final class Stopwatch {
    private static final long WARM_UP_NANOS = 12_000_000;
    private static final int MOST_WARM_UPS = 20;
    private static final long SLICE_NANOS = 4_000_000;

    private Stopwatch() {}

    /// The nanoseconds that `run` takes, on the kind of thread that `setting` asks for. One that is seen to take
    /// more than `hopeless` gets less care.
    static double time(Setting setting, LongSupplier run, double hopeless)
            throws InterruptedException, ExecutionException {
        var task = new FutureTask<>(() -> {
            if (setting == Setting.HUGE) {
                return nanosPerRun(run, 0);
            }
            double warm = warmUp(run, hopeless);
            return warm > hopeless
                    ? warm
                    : DoubleStream.generate(() -> nanosPerRun(run, SLICE_NANOS))
                            .limit(3)
                            .min()
                            .orElseThrow();
        });
        (setting == Setting.VIRTUAL ? Thread.ofVirtual() : Thread.ofPlatform()).start(task);
        return task.get();
    }

    static void warmUp(LongSupplier run) {
        warmUp(run, Double.POSITIVE_INFINITY);
    }

    /// Until the JIT has been quiet for three rounds in a row, or for two if even the best round is hopeless.
    /// Returns that round's nanoseconds a run.
    private static double warmUp(LongSupplier run, double hopeless) {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        double best = Double.POSITIVE_INFINITY;
        for (int round = 0, quiet = 0; round < MOST_WARM_UPS && quiet < (best > hopeless ? 2 : 3); round++) {
            long before = jit.getTotalCompilationTime();
            best = Math.min(best, nanosPerRun(run, WARM_UP_NANOS));
            quiet = jit.getTotalCompilationTime() == before ? quiet + 1 : 0;
        }
        return best;
    }

    /// Runs it at least once, and fails if two runs disagree. That also keeps the JIT from dropping the work.
    private static double nanosPerRun(LongSupplier run, long duration) {
        long start = System.nanoTime();
        long first = run.getAsLong();
        long runs = 1;
        while (System.nanoTime() - start < duration) {
            for (long batch = 1 + runs / 16; batch > 0; batch--, runs++) {
                if (run.getAsLong() != first) {
                    throw new IllegalStateException("two runs gave different results");
                }
            }
        }
        return (double) (System.nanoTime() - start) / runs;
    }
}
