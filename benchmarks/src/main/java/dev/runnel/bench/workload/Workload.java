package dev.runnel.bench.workload;

import dev.runnel.bench.library.Library;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/// One row of the table: the same work, written for each library.
///
/// A benchmark method's name starts with its [Library], and the method returns a [Checksum] of its output. Where
/// experts would try several forms, each has a method (`rxjavaFlowable`, `rxjavaObservable`) and the fastest counts.
/// Every method builds its stream anew, and blocks only where its library runs on other threads.
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 4, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@Fork(
        value = 1,
        jvmArgsPrepend = {"-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch"})
public abstract class Workload {
    public static final int DEFAULT_SIZE = 10_000;

    @Param("" + DEFAULT_SIZE)
    public int size;

    @Param("BUSY")
    public Jvm jvm = Jvm.BUSY;

    private final double target;

    protected Workload(double target) {
        this.target = target;
    }

    /// How many times faster than the fastest peer Runnel should be.
    public double target(Jvm jvm) {
        return target;
    }

    /// The JVMs to measure in, given those that the user asked for, if any.
    public List<Jvm> jvms(List<Jvm> requested) {
        return requested.isEmpty() ? List.of(Jvm.BUSY) : requested;
    }

    /// What the time of one call is divided by.
    public int elements() {
        return size;
    }

    /// The time that an element should take, and the least and the most multiple of it that meet the target.
    public record Ideal(double nanos, double least, double most) {}

    /// The ideal time, where the work sets one.
    public Optional<Ideal> ideal() {
        return Optional.empty();
    }

    /// Whether [#prepare] starts a server, which is too slow for a unit test.
    public boolean needsServer() {
        return false;
    }

    /// Adds to JMH's settings what [#nanos] needs.
    public void configure(ChainedOptionsBuilder settings) {}

    /// The figure for the table.
    public double nanos(RunResult result) {
        return median(result.getPrimaryResult()) / elements();
    }

    /// The median of the iterations, because one disturbed iteration out of a few would move the mean.
    static double median(Result<?> result) {
        return result.getStatistics().getPercentile(50);
    }

    /// Makes the input for [#size], outside the timing.
    protected void prepare() throws IOException {}

    @Setup
    public void setUp(BenchmarkParams params) throws IOException, ReflectiveOperationException {
        prepare();
        if (jvm == Jvm.BUSY) {
            Library.of(params.getBenchmark()).runOtherStreams();
        }
    }

    /// The class name without its package, such as `Numbers.Ten`.
    public final String name() {
        return getClass()
                .getCanonicalName()
                .substring(getClass().getPackageName().length() + 1);
    }

    /// The benchmark methods.
    public final List<Method> methods() {
        return Arrays.stream(getClass().getMethods())
                .filter(method -> method.isAnnotationPresent(Benchmark.class))
                .toList();
    }

    private boolean hasPeers() {
        return methods().stream().anyMatch(method -> Library.of(method.getName()) != Library.RUNNEL);
    }

    /// Runs every method once on an input of `size`, and throws unless all give the same result.
    public final void check(int size) throws IOException, ReflectiveOperationException {
        this.size = size;
        if (!hasPeers()) {
            return;
        }
        prepare();
        Map<String, Object> results = new TreeMap<>();
        for (Method method : methods()) {
            results.put(method.getName(), method.invoke(this));
        }
        if (Set.copyOf(results.values()).size() != 1) {
            throw new IllegalStateException("The libraries disagree on " + name() + ": " + results);
        }
    }
}
