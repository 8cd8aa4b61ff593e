package dev.runnel.runtime.internal.watch;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/// What happens in one run of a named stage. Any thread may count and read, except that one alone counts elements.
/// The tally of everything unnamed counts nothing, and only reports to the flight recorder.
public final class Tally {
    /// Hears of each run of a named stage.
    public interface Listener {
        /// Returns what hears of its ending.
        Consumer<Exit<?>> started(Tally run);
    }

    public static final Tally UNNAMED = new Tally("");
    public static final List<Listener> LISTENERS = new CopyOnWriteArrayList<>();

    /// The segments that were opened on a thread, downstream first. The list is empty again when they have closed.
    private static final ThreadLocal<List<Segment>> OPEN = ThreadLocal.withInitial(ArrayList::new);

    private final String name;
    private final AtomicLong elements = new AtomicLong();
    private final LongAdder drops = new LongAdder();
    private final LongAdder retries = new LongAdder();
    private final LongAdder heldBackNanos = new LongAdder();
    private final Set<Junction> junctions = ConcurrentHashMap.newKeySet();

    public Tally(String name) {
        this.name = name;
    }

    /// The stage whose code this thread is running, for callers that are not told.
    public static Tally current() {
        List<Segment> open = OPEN.get();
        synchronized (open) {
            return Place.tallyOf(open.reversed().stream()
                    .filter(segment -> !segment.isDelivering())
                    .findFirst()
                    .orElse(null));
        }
    }

    /// Makes `segment` known to [#current] on this thread. Returns what undoes that, on any thread.
    public static Runnable enter(Segment segment) {
        List<Segment> open = OPEN.get();
        synchronized (open) {
            open.add(segment);
        }
        return () -> {
            synchronized (open) {
                open.reversed().remove(segment);
            }
        };
    }

    /// Makes the calling thread, a fork, belong to this stage for the rest of its life.
    public void adopt(Fiber fork) {
        if (isNamed()) {
            Thread.currentThread().setName("runnel-" + name);
            enter(new Segment(null, "fork", this, () -> fork));
        }
    }

    public String name() {
        return name;
    }

    private boolean isNamed() {
        return !name.isEmpty();
    }

    public void emitted(int count) {
        elements.setOpaque(elements.getPlain() + count);
    }

    public void dropped() {
        if (isNamed()) {
            drops.increment();
        }
        Events.drop(name);
    }

    public void retried(Exception failure, Duration delay) {
        if (isNamed()) {
            retries.increment();
        }
        Events.retry(name, failure, delay);
    }

    /// Runs `wait`, which is one for the consumer.
    public void heldBack(Fiber fiber, Fiber.Waits wait) throws InterruptedException {
        Events.Stall stall = new Events.Stall();
        stall.begin();
        long start = isNamed() ? fiber.nanoTime() : 0;
        try {
            fiber.as(Fiber.Activity.HELD_BACK, wait);
        } finally {
            if (isNamed()) {
                heldBackNanos.add(fiber.nanoTime() - start);
            }
            stall.stage = name;
            stall.commit();
        }
    }

    void include(Junction junction) {
        if (isNamed()) {
            junctions.add(junction);
        }
    }

    void exclude(Junction junction) {
        junctions.remove(junction);
    }

    public long elements() {
        return elements.getOpaque();
    }

    public long drops() {
        return drops.sum();
    }

    public long retries() {
        return retries.sum();
    }

    public long heldBackNanos() {
        return heldBackNanos.sum();
    }

    public long buffered() {
        return junctions.stream()
                .mapToLong(junction -> junction.gauges.buffered())
                .sum();
    }

    public long calls() {
        return junctions.stream()
                .mapToLong(junction -> junction.gauges.callers().size())
                .sum();
    }
}
