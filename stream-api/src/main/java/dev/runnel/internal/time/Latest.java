package dev.runnel.internal.time;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Outlet;
import dev.runnel.runtime.internal.executor.Receiver;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Keeps only the latest element, and lets it through when its time has come. Upstream never waits; if the consumer is
/// busy, a newer result replaces the one that waits for it.
///
/// It is *empty*, or *holding* an element with its alarm set. The monitor guards both, between upstream and the timer.
public final class Latest<A> extends Outlet<A> {
    private enum Rule {
        /// An element is held for the whole time.
        DEBOUNCE,
        /// It is held until the next multiple of the time.
        SAMPLE
    }

    private final Buffer<A> buffer;
    private final Fiber clock;
    private final Alarm alarm;
    private final Rule rule;
    private final long nanos;
    private final long start;
    private @Nullable A held;

    private Latest(Crew<A> crew, Fiber clock, Rule rule, long nanos) {
        super(crew.served());
        this.buffer = crew.buffer();
        this.clock = clock;
        this.alarm = new Alarm(clock, this::onTimer);
        this.rule = rule;
        this.nanos = nanos;
        this.start = clock.nanoTime();
    }

    public static <A> Node<A> debounce(Node<A> upstream, long nanos) {
        return node(upstream, "debounce", Rule.DEBOUNCE, nanos);
    }

    public static <A> Node<A> sample(Node<A> upstream, long period) {
        return node(upstream, "sample", Rule.SAMPLE, period);
    }

    private static <A> Node<A> node(Node<A> upstream, String operator, Rule rule, long nanos) {
        return Receiver.fromCrew(
                operator,
                BufferStrategy.sliding(1),
                crew -> crew.spawn(member -> {
                    Latest<A> latest = new Latest<>(crew, member.fiber(), rule, nanos);
                    Exit<?> exit = member.run(upstream, latest);
                    latest.close();
                    crew.failIfFailed(exit);
                }));
    }

    @Override
    public synchronized boolean accept(A element) {
        // The alarm stays as it is. Only in virtual time can it be known whether the element came before it.
        if (rule == Rule.SAMPLE && held != null && clock.scheduler().isRealTime()) {
            held = element;
            return true;
        }
        long now = clock.nanoTime();
        if (alarm.hasPassed(now)) {
            release();
        }
        held = element;
        alarm.set(now, rule == Rule.DEBOUNCE ? nanos : nanos - (now - start) % nanos);
        return true;
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        return accept(chunk.getLast());
    }

    private synchronized void onTimer() {
        if (alarm.isDue()) {
            release();
        }
    }

    /// The last element goes behind a result that still waits, not in its place.
    private synchronized void close() {
        if (alarm.hasPassed(clock.nanoTime())) {
            release();
        }
        alarm.close();
        buffer.force(held, null);
    }

    private void release() {
        try {
            buffer.put(Objects.requireNonNull(held), null, null);
            held = null;
        } catch (InterruptedException e) {
            throw new AssertionError("a sliding buffer waited", e);
        }
    }
}
