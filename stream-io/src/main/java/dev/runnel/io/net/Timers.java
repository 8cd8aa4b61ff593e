package dev.runnel.io.net;

import dev.runnel.runtime.function.ThrowingRunnable;
import java.util.Comparator;
import java.util.TreeSet;

/// The pending timers of a [Reactor]. Only its thread touches the set, and a cancelled timer leaves it at once.
final class Timers {
    /// Over a century, and far from overflow.
    private static final long LONGEST = Long.MAX_VALUE / 2;

    private final Reactor reactor;
    private final Demultiplexer clock;
    private final long origin;
    private final TreeSet<Timer> pending = new TreeSet<>(
            Comparator.<Timer>comparingLong(timer -> timer.deadline).thenComparingLong(timer -> timer.sequence));
    private long added;

    Timers(Reactor reactor, Demultiplexer clock) {
        this.reactor = reactor;
        this.clock = clock;
        this.origin = clock.nanoTime();
    }

    long now() {
        return clock.nanoTime() - origin;
    }

    /// Once the Reactor is closing, the timer never runs.
    Timer add(long nanos, ThrowingRunnable task) {
        Timer timer = new Timer(this, now() + Math.min(nanos, LONGEST), task);
        reactor.runOrPost(() -> {
            if (timer.isPending()) {
                timer.sequence = added++;
                pending.add(timer);
            }
        });
        return timer;
    }

    void remove(Timer timer) {
        reactor.runOrPost(() -> pending.remove(timer));
    }

    long nanosToNext() {
        return pending.isEmpty() ? LONGEST : Math.max(0, pending.first().deadline - now());
    }

    /// Timers that these add wait for the next turn, even if they are due.
    void runDue() {
        long now = now();
        long addedBefore = added;
        while (!pending.isEmpty() && pending.first().deadline <= now && pending.first().sequence < addedBefore) {
            ThrowingRunnable task = pending.removeFirst().take();
            if (task != null) {
                reactor.guarded(task);
            }
        }
    }
}
