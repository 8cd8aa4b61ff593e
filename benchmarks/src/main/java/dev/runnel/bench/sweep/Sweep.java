package dev.runnel.bench.sweep;

import dev.runnel.bench.library.Library;
import java.lang.management.CompilationMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/// Times every row in every setting, in one JVM that is busy by construction. It is much rougher than JMH, and is there
/// to find the outliers.
public final class Sweep {
    private static final int SIZE = 10_000;
    private static final int HUGE_SIZE = 10_000_000;
    private static final long WARM_UP_NANOS = 12_000_000;
    private static final int MOST_WARM_UPS = 20;
    private static final long SLICE_NANOS = 4_000_000;

    private final Map<Setting, List<Double>> ratios = new EnumMap<>(Setting.class);

    private Sweep() {}

    /// The arguments are a pattern for the rows, and then the settings to time besides the first, or `growth`.
    public static void main(String[] args) throws Exception {
        var matches = Pattern.compile(args.length == 0 ? "" : args[0]).asPredicate();
        List<Row> rows =
                Row.all().stream().filter(row -> matches.test(row.name())).toList();
        if (args.length == 2 && args[1].equals("growth")) {
            Growth.report(rows);
            return;
        }
        Set<Setting> settings = args.length > 1 ? EnumSet.of(Setting.BASE) : EnumSet.allOf(Setting.class);
        Arrays.stream(args).skip(1).forEach(name -> settings.add(Setting.valueOf(name.toUpperCase(Locale.ROOT))));
        Library.RUNNEL.runOtherStreams();
        Library.REACTOR.runOtherStreams();
        Library.RXJAVA.runOtherStreams();

        System.out.println(
                "Runnel's nanoseconds an element, and how many times faster that is than the faster peer.\n");
        printLine(
                "Row",
                settings.stream()
                        .map(setting -> setting.name().toLowerCase(Locale.ROOT))
                        .toList());
        printLine("---", Collections.nCopies(settings.size(), "---:"));
        Sweep sweep = new Sweep();
        for (Row row : rows) {
            printLine(row.name(), sweep.measure(row, settings));
        }
        sweep.summarize();
    }

    private List<String> measure(Row row, Set<Setting> settings) throws InterruptedException, ExecutionException {
        List<String> cells = new ArrayList<>();
        double slowest = 0;
        for (Setting setting : settings) {
            int size = switch (setting) {
                case TEN -> 10;
                case HUGE -> (int) Math.min(HUGE_SIZE, Math.pow(10, Math.floor(Math.log10(1e9 / slowest))));
                default -> SIZE;
            };
            double own = time(setting, size, () -> setting.runnel(row, size));
            double reactor = row.reactor() == null ? 0 : time(setting, size, () -> setting.reactor(row, size));
            double rxjava = row.rxjava() == null ? 0 : time(setting, size, () -> setting.rxjava(row, size));
            double peer = reactor == 0 || rxjava == 0 ? reactor + rxjava : Math.min(reactor, rxjava);
            if (setting == Setting.BASE) {
                slowest = Math.max(own, Math.max(reactor, rxjava));
            }
            if (peer > 0) {
                ratios.computeIfAbsent(setting, _ -> new ArrayList<>()).add(peer / own);
            }
            cells.add(String.format(Locale.ROOT, "%.1f", own) + (peer == 0 ? "" : " (" + times(peer / own) + ")"));
        }
        return cells;
    }

    private void summarize() {
        printLine(
                "Geometric mean",
                ratios.values().stream()
                        .map(all -> Math.exp(
                                all.stream().mapToDouble(Math::log).average().orElseThrow()))
                        .map(Sweep::times)
                        .toList());
        printLine(
                "Median",
                ratios.values().stream()
                        .map(all -> times(all.stream().sorted().toList().get(all.size() / 2)))
                        .toList());
        printLine(
                "Rows below 1×",
                ratios.values().stream()
                        .map(all -> all.stream().filter(ratio -> ratio < 1).count() + " of " + all.size())
                        .toList());
    }

    private static double time(Setting setting, int size, LongSupplier run)
            throws InterruptedException, ExecutionException {
        var task = new FutureTask<>(() -> {
            if (setting == Setting.HUGE) {
                return nanosPerRun(run, 0);
            }
            warmUp(run);
            return DoubleStream.generate(() -> nanosPerRun(run, SLICE_NANOS))
                    .limit(3)
                    .min()
                    .orElseThrow();
        });
        (setting == Setting.VIRTUAL ? Thread.ofVirtual() : Thread.ofPlatform()).start(task);
        return task.get() / size;
    }

    /// Until the JIT has been quiet for three rounds in a row.
    static void warmUp(LongSupplier run) {
        CompilationMXBean jit = ManagementFactory.getCompilationMXBean();
        for (int round = 0, quiet = 0; round < MOST_WARM_UPS && quiet < 3; round++) {
            long before = jit.getTotalCompilationTime();
            nanosPerRun(run, WARM_UP_NANOS);
            quiet = jit.getTotalCompilationTime() == before ? quiet + 1 : 0;
        }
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

    private static String times(double ratio) {
        return String.format(Locale.ROOT, "%.2f×", ratio);
    }

    private static void printLine(String title, List<String> cells) {
        System.out.printf(
                "| %-22s | %s |%n", title, cells.stream().map("%14s"::formatted).collect(Collectors.joining(" | ")));
    }
}
