package dev.runnel.bench.sweep;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.library.MutinyTimers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// Times every row in every setting, in one JVM that is busy by construction. It is much rougher than JMH, and is there
/// to find the outliers.
public final class Sweep {
    private static final int SIZE = 10_000;
    private static final int HUGE_SIZE = 10_000_000;

    /// A rival that takes this many times as long as another is out of the race.
    private static final double HOPELESS = 3;

    private final Map<Setting, List<Ratio>> ratios = new EnumMap<>(Setting.class);

    /// A rival's nanoseconds an element.
    private record Time(Rival<?> rival, double nanos) {}

    /// How many times faster Runnel is than the fastest rival.
    private record Ratio(Row row, Rival<?> fastest, double value) {
        @Override
        public String toString() {
            return times(value) + " " + fastest;
        }
    }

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
        Set<Library> libraries = EnumSet.of(Library.RUNNEL);
        rows.forEach(
                row -> row.rivals().forEach(rival -> libraries.add(rival.peer().library())));
        for (Library library : libraries) {
            library.runOtherStreams();
        }

        System.out.println(
                "Runnel's nanoseconds an element, and how many times faster that is than the fastest peer.\n");
        printLine("Row", settings.stream().map(Setting::toString).toList());
        printLine("---", Collections.nCopies(settings.size(), "---:"));
        Sweep sweep = new Sweep();
        try {
            for (Row row : rows) {
                printLine(row.name(), sweep.measure(row, settings));
            }
        } finally {
            MutinyTimers.stopDefault();
        }
        sweep.summarize();
    }

    private List<String> measure(Row row, Set<Setting> settings) throws InterruptedException, ExecutionException {
        List<String> cells = new ArrayList<>();
        List<Rival<?>> all = row.rivals();
        List<Rival<?>> contenders = all;
        double slowest = 0;
        for (Setting setting : settings) {
            int size = switch (setting) {
                case TEN -> 10;
                case HUGE -> (int) Math.min(HUGE_SIZE, Math.pow(10, Math.floor(Math.log10(1e9 / slowest))));
                default -> SIZE;
            };
            if (row.is(Row.Trait.SOURCE)) {
                SourceRows.prepare(size);
            }
            double own = Stopwatch.time(setting, () -> setting.runnel(row, size), Double.POSITIVE_INFINITY) / size;
            List<Time> times = race(setting.ranksAsBase() ? contenders : all, setting, size);
            if (setting == Setting.BASE) {
                List<Time> close = times.stream()
                        .filter(time ->
                                time.nanos() <= HOPELESS * times.getFirst().nanos())
                        .toList();
                all = times.stream().<Rival<?>>map(Time::rival).toList();
                contenders = all.subList(0, close.size());
                slowest = close.stream().mapToDouble(Time::nanos).reduce(own, Math::max);
            }
            String cell = String.format(Locale.ROOT, "%.1f", own);
            if (!times.isEmpty()) {
                Ratio ratio = new Ratio(
                        row, times.getFirst().rival(), times.getFirst().nanos() / own);
                ratios.computeIfAbsent(setting, _ -> new ArrayList<>()).add(ratio);
                cell += " (" + ratio + ")";
            }
            cells.add(cell);
        }
        return cells;
    }

    /// The rivals' times, fastest first. It is quickest if they come in that order.
    private static List<Time> race(List<Rival<?>> rivals, Setting setting, int size)
            throws InterruptedException, ExecutionException {
        List<Time> times = new ArrayList<>();
        double best = Double.POSITIVE_INFINITY;
        for (Rival<?> rival : rivals) {
            double nanos = Stopwatch.time(setting, () -> setting.rival(rival, size), HOPELESS * best);
            best = Math.min(best, nanos);
            times.add(new Time(rival, nanos / size));
        }
        times.sort(Comparator.comparingDouble(Time::nanos));
        return times;
    }

    private void summarize() {
        ratios.values().forEach(all -> all.sort(Comparator.comparingDouble(Ratio::value)));
        printSummary(
                "Geometric mean",
                all -> times(Math.exp(all.stream()
                        .mapToDouble(ratio -> Math.log(ratio.value()))
                        .average()
                        .orElseThrow())));
        printSummary("Median", all -> times(all.get(all.size() / 2).value()));
        printSummary("Rows below 1×", all -> losses(all).size() + " of " + all.size());
        System.out.println("\nRows below 1×, worst first:\n");
        ratios.forEach((setting, all) -> System.out.printf(
                "- %s: %s%n", setting, losses(all).isEmpty() ? "none" : String.join(", ", losses(all))));
    }

    private static List<String> losses(List<Ratio> ratios) {
        return ratios.stream()
                .filter(ratio -> ratio.value() < 1)
                .map(ratio -> ratio.row() + " (" + ratio + ")")
                .toList();
    }

    private static String times(double ratio) {
        return String.format(Locale.ROOT, "%.2f×", ratio);
    }

    private void printSummary(String title, Function<List<Ratio>, String> cell) {
        printLine(title, ratios.values().stream().map(cell).toList());
    }

    private static void printLine(String title, List<String> cells) {
        System.out.printf(
                "| %-22s | %s |%n", title, cells.stream().map("%22s"::formatted).collect(Collectors.joining(" | ")));
    }
}
