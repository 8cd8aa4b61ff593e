package dev.runnel.bench;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.library.MutinyTimers;
import dev.runnel.bench.workload.Jvm;
import dev.runnel.bench.workload.Workload;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.VerboseMode;
import org.openjdk.jmh.util.ListStatistics;

/// Checks the chosen workloads, times them with JMH and prints the table. JMH's own output goes to standard error.
public final class Bench {
    private final Options options;
    private final CommandLineOptions jmh;

    private Bench(Options options) throws CommandLineOptionException {
        this.options = options;
        this.jmh = new CommandLineOptions(options.jmh().toArray(String[]::new));
    }

    public static void main(String[] args) throws Exception {
        if (List.of(args).contains("--help")) {
            System.out.println(Options.USAGE);
            return;
        }
        Bench bench;
        try {
            bench = new Bench(Options.parse(args));
        } catch (IllegalArgumentException | CommandLineOptionException e) {
            System.err.println("bench: " + e.getMessage() + "\n" + Options.USAGE);
            System.exit(2);
            return;
        }
        try {
            bench.run();
        } finally {
            MutinyTimers.stopDefault();
        }
    }

    private void run() throws IOException, ReflectiveOperationException, RunnerException {
        // Here and not in the forks, where running the peers would leave no JVM clean.
        for (Workload workload : options.workloads()) {
            workload.check(options.size());
        }
        System.out.printf(
                "Median nanoseconds an element (a run, for SmallRun and FirstRun). Java %s, %d cores, size %d.%n%n",
                Runtime.version(), Runtime.getRuntime().availableProcessors(), options.size());
        var table = new Table(options.libraries());
        System.out.println(table.header());
        for (Workload workload : options.workloads()) {
            for (Jvm jvm : workload.jvms(options.jvms())) {
                System.out.println(table.row(workload, jvm, measure(workload, jvm)));
            }
        }
    }

    /// Nanoseconds an element for the fastest method of each chosen library.
    private Map<Library, Double> measure(Workload workload, Jvm jvm) throws RunnerException {
        // In turns, because a shared host's speed drifts, above all that of passing data between its cores.
        Map<String, ListStatistics> forks = new HashMap<>();
        for (int round = 0; round < options.rounds(); round++) {
            for (Method method : workload.methods()) {
                if (options.libraries().contains(Library.of(method.getName()))) {
                    forks.computeIfAbsent(method.getName(), _ -> new ListStatistics())
                            .addValue(time(workload, method, jvm));
                }
            }
        }
        Map<Library, Double> nanos = new EnumMap<>(Library.class);
        forks.forEach((name, times) -> nanos.merge(Library.of(name), times.getPercentile(50), Math::min));
        return nanos;
    }

    private double time(Workload workload, Method method, Jvm jvm) throws RunnerException {
        String benchmark = workload.getClass().getCanonicalName() + "." + method.getName();
        var settings = new OptionsBuilder()
                .parent(jmh)
                .include(Pattern.quote(benchmark) + "$")
                .param("size", String.valueOf(options.size()))
                .param("jvm", jvm.name())
                .timeUnit(TimeUnit.NANOSECONDS)
                .shouldFailOnError(true);
        workload.configure(settings);
        VerboseMode verbosity =
                jmh.verbosity().orElse(options.jmh().isEmpty() ? VerboseMode.SILENT : VerboseMode.NORMAL);
        RunResult result = new Runner(settings.build(), OutputFormatFactory.createFormatInstance(System.err, verbosity))
                .runSingle();
        return workload.nanos(result);
    }
}
