package dev.runnel.bench.sweep;

import dev.runnel.Stream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/// What ten times the input costs each row, in time and in heap. Its elements come one at a time.
final class Growth {
    private static final double MOST_TIME = 12;

    /// What two readings of a live heap differ by for no reason. It is less than a byte for each added element.
    private static final long HEAP_NOISE = 64 * 1024;

    private static final int SMALL = 20_000;
    private static final int LARGE = 10 * SMALL;
    private static final int TURNS = 5;

    private Growth() {}

    static void report(List<Row> rows) {
        List<String> misses = new ArrayList<>();
        for (Row row : rows) {
            double time = timeFactor(row);
            long heap = leastHeap(row, LARGE) - leastHeap(row, SMALL);
            if (time > MOST_TIME || heap > HEAP_NOISE) {
                misses.add(String.format(Locale.ROOT, "| %-22s | %5.1f× | %,8d KB |", row.name(), time, heap / 1024));
            }
        }
        System.out.printf(
                Locale.ROOT,
                "From %,d to %,d elements, %d of %d rows take at most %.0f times the time and no more heap.%n%n",
                SMALL,
                LARGE,
                rows.size() - misses.size(),
                rows.size(),
                MOST_TIME);
        System.out.println("| Other rows | Time | More heap |\n|---|---:|---:|");
        misses.forEach(System.out::println);
    }

    /// The median of several turns. In each, ten small runs follow one large one, so that both meet the same
    /// machine.
    private static double timeFactor(Row row) {
        Stopwatch.warmUp(() -> Setting.SINGLY.runnel(row, SMALL));
        List<Double> factors = new ArrayList<>();
        for (int turn = 0; turn < TURNS; turn++) {
            factors.add(10.0 * nanos(row, LARGE, 1) / nanos(row, SMALL, 10));
        }
        return factors.stream().sorted().toList().get(TURNS / 2);
    }

    private static long nanos(Row row, int size, int runs) {
        long start = System.nanoTime();
        for (int run = 0; run < runs; run++) {
            Setting.SINGLY.runnel(row, size);
        }
        return System.nanoTime() - start;
    }

    /// A fork that runs on during a reading takes a whole region of the heap, so the least of a few counts.
    private static long leastHeap(Row row, int size) {
        return LongStream.generate(() -> liveHeap(row, size)).limit(3).min().orElseThrow();
    }

    /// Read as the last element goes in or, for a source, as one near the end comes out.
    private static long liveHeap(Row row, int size) {
        AtomicLong live = new AtomicLong();
        AtomicLong count = new AtomicLong();
        Runnable sample = () -> {
            if (count.incrementAndGet() == size - 1) {
                System.gc();
                live.set(
                        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
            }
        };
        if (row.is(Row.Trait.SOURCE)) {
            row.runnel().apply(Stream.empty(), size).runForEach(_ -> sample.run());
        } else {
            row.runnel()
                    .apply(Stream.range(0, size).tap(_ -> sample.run()), size)
                    .runDrain();
        }
        return live.get();
    }
}
