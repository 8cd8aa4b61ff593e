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
    /// How long an element that arrives `elapsed` after the start is held.
    @FunctionalInterface
    private interface Rule {
        long holdFor(long elapsed);
    }

    private final Buffer<A> buffer;
    private final Fiber clock;
    private final Alarm alarm;
    private final Rule rule;
    private final long start;
    private @Nullable A held;

    private Latest(Crew<A> crew, Fiber clock, Rule rule) {
        super(crew.served());
        this.buffer = crew.buffer();
        this.clock = clock;
        this.alarm = new Alarm(clock, this::onTimer);
        this.rule = rule;
        this.start = clock.nanoTime();
    }

    public static <A> Node<A> debounce(Node<A> upstream, long nanos) {
        return node(upstream, "debounce", _ -> nanos);
    }

    public static <A> Node<A> sample(Node<A> upstream, long period) {
        return node(upstream, "sample", elapsed -> period - elapsed % period);
    }

    private static <A> Node<A> node(Node<A> upstream, String operator, Rule rule) {
        return Receiver.fromCrew(
                operator,
                BufferStrategy.sliding(1),
                crew -> crew.spawn(member -> {
                    Latest<A> latest = new Latest<>(crew, member.fiber(), rule);
                    Exit<?> exit = member.run(upstream, latest);
                    latest.close();
                    crew.failIfFailed(exit);
                }));
    }

    @Override
    public synchronized boolean accept(A element) {
        long now = clock.nanoTime();
        if (alarm.hasPassed(now)) {
            release();
        }
        held = element;
        alarm.set(now, rule.holdFor(now - start));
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
