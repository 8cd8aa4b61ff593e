package dev.runnel.micrometer;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.internal.watch.Tally;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/// The meters of one name. Running streams count for themselves, and a meter adds them up when it is read.
///
/// A run is either in `live`, or included in each total's `ended`. The monitor guards the move, so no counter ever goes
/// back.
final class StageMeters {
    private final MeterRegistry registry;
    private final Tags tags;
    private final List<Meter> meters = new ArrayList<>();
    private final List<Total> totals = new ArrayList<>();
    private final Set<Tally> live = ConcurrentHashMap.newKeySet();
    private final Timer successes;
    private final Timer failures;
    private final Timer cancellations;

    private final class Total {
        private final ToLongFunction<Tally> count;
        private long ended;

        Total(ToLongFunction<Tally> count) {
            this.count = count;
        }

        double read() {
            synchronized (StageMeters.this) {
                return (double) (ended + sum(count));
            }
        }
    }

    StageMeters(MeterRegistry registry, String name) {
        this.registry = registry;
        this.tags = Tags.of("name", name);
        counter("runnel.elements", "Elements emitted", null, 1, Tally::elements);
        counter("runnel.drops", "Elements dropped by a buffer or a throttle", null, 1, Tally::drops);
        counter("runnel.retries", "Retries", null, 1, Tally::retries);
        counter(
                "runnel.backpressure",
                "Time that producers have waited for room",
                "seconds",
                1e9,
                Tally::heldBackNanos);
        gauge("runnel.active", "Runs in progress", _ -> 1);
        gauge("runnel.buffered", "Elements in buffers", Tally::buffered);
        gauge("runnel.calls", "Parallel calls in flight", Tally::calls);
        this.successes = timer("success");
        this.failures = timer("failure");
        this.cancellations = timer("cancelled");
    }

    Consumer<Exit<?>> started(Tally run) {
        Timer.Sample sample = Timer.start(registry);
        live.add(run);
        return exit -> {
            synchronized (this) {
                live.remove(run);
                totals.forEach(total -> total.ended += total.count.applyAsLong(run));
            }
            sample.stop(
                    switch (exit) {
                        case Exit.Success<?> _ -> successes;
                        case Exit.Failure<?> _ -> failures;
                        case Exit.Cancelled<?> _ -> cancellations;
                    });
        };
    }

    void remove() {
        meters.forEach(registry::remove);
    }

    private long sum(ToLongFunction<Tally> count) {
        return live.stream().mapToLong(count).sum();
    }

    private void counter(
            String name, String description, @Nullable String unit, double perUnit, ToLongFunction<Tally> count) {
        Total total = new Total(count);
        totals.add(total);
        meters.add(FunctionCounter.builder(name, total, counted -> counted.read() / perUnit)
                .description(description)
                .baseUnit(unit)
                .tags(tags)
                .register(registry));
    }

    private void gauge(String name, String description, ToLongFunction<Tally> count) {
        meters.add(Gauge.builder(name, () -> sum(count))
                .description(description)
                .tags(tags)
                .register(registry));
    }

    private Timer timer(String outcome) {
        Timer timer = Timer.builder("runnel.runs")
                .description("Runs that have ended")
                .tags(tags.and("outcome", outcome))
                .register(registry);
        meters.add(timer);
        return timer;
    }
}
