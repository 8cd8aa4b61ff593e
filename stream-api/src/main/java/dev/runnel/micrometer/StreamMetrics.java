package dev.runnel.micrometer;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.watch.Tally;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Publishes meters for every [named][dev.runnel.Stream#named] stage in this JVM, tagged `name`. The runs of one name
/// add up. Binding to a registry that has these meters already does nothing. Close it to remove those that it added.
///
/// | Meter | Measures |
/// |---|---|
/// | `runnel.elements` | Elements emitted |
/// | `runnel.runs` | Runs that have ended and their duration, tagged `outcome`: success, failure or cancelled |
/// | `runnel.active` | Runs in progress |
/// | `runnel.buffered` | Elements in buffers |
/// | `runnel.calls` | Parallel calls in flight |
/// | `runnel.backpressure` | Seconds that producers have waited for room |
/// | `runnel.drops` | Elements dropped by a buffer or a throttle |
/// | `runnel.retries` | Retries |
public final class StreamMetrics implements MeterBinder, AutoCloseable {
    private static final int DEFAULT_MAX_NAMES = 256;

    private final int maxNames;
    private final List<Binding> bindings = new CopyOnWriteArrayList<>();

    /// Tells 256 names apart.
    public StreamMetrics() {
        this(DEFAULT_MAX_NAMES);
    }

    /// Tells `maxNames` names apart. Any further ones are counted together as `other`.
    public StreamMetrics(int maxNames) {
        this.maxNames = Check.positive(maxNames, "maxNames");
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Check.notNull(registry, "registry");
        synchronized (StreamMetrics.class) {
            if (Tally.LISTENERS.stream()
                    .noneMatch(it -> it instanceof Binding bound && bound.registry.equals(registry))) {
                bindings.add(new Binding(registry));
                Tally.LISTENERS.add(bindings.getLast());
            }
        }
    }

    @Override
    public void close() {
        synchronized (StreamMetrics.class) {
            Tally.LISTENERS.removeAll(bindings);
            bindings.forEach(Binding::close);
            bindings.clear();
        }
    }

    /// It is *open*, then *closed*. The monitor guards that, and additions to `stages`.
    private final class Binding implements Tally.Listener {
        private final MeterRegistry registry;
        private final Map<String, StageMeters> stages = new ConcurrentHashMap<>();
        private boolean closed;

        Binding(MeterRegistry registry) {
            this.registry = registry;
        }

        @Override
        public Consumer<Exit<?>> started(Tally run) {
            StageMeters known = stages.get(run.name());
            StageMeters meters = known != null ? known : register(run.name());
            return meters == null ? _ -> {} : meters.started(run);
        }

        private synchronized @Nullable StageMeters register(String name) {
            String tag = stages.size() < maxNames || stages.containsKey(name) ? name : "other";
            return closed ? null : stages.computeIfAbsent(tag, _ -> new StageMeters(registry, tag));
        }

        synchronized void close() {
            closed = true;
            stages.values().forEach(StageMeters::remove);
        }
    }
}
