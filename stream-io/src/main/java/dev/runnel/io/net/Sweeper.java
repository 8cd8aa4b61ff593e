package dev.runnel.io.net;

import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/// Sends replies that a sink holds back while its handler is slow to make the next. One timer serves all the sinks of a
/// Reactor, and it ticks only while some have written lately.
final class Sweeper {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /// What is younger may be a batch in the making.
    private static final long OLD_NANOS = TICK_NANOS / 2;

    private final Reactor reactor;
    private final Queue<Sending> added = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean ticking = new AtomicBoolean();

    /// Used on the Reactor's thread alone.
    private final List<Sending> listed = new ArrayList<>();

    Sweeper(Reactor reactor) {
        this.reactor = reactor;
    }

    void add(Sending sending) {
        added.add(sending);
        tick();
    }

    private void tick() {
        if (!ticking.get() && ticking.compareAndSet(false, true)) {
            reactor.timers().add(TICK_NANOS, this::sweep);
        }
    }

    private void sweep() {
        for (Sending sending; (sending = added.poll()) != null; ) {
            listed.add(sending);
        }
        boolean busy = !listed.isEmpty();
        long old = System.nanoTime() - OLD_NANOS;
        listed.removeIf(sending -> sending.flushIfHeldSince(old));
        ticking.set(false);
        if (busy || !added.isEmpty()) {
            tick();
        }
    }
}
