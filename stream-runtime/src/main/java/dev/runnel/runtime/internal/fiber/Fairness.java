package dev.runnel.runtime.internal.fiber;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// Makes busy forks give up their carriers when other virtual threads are waiting for one. `Thread.yield` would not do:
/// a carrier prefers its own queue, and never gets to the timers and sockets.
///
/// While forks are active, the [Timer] starts a *probe*, an empty virtual thread, at every tick, and raises `due`.
///
/// - If the last probe has run, carriers are to be had. The next fork to pass lowers `due`, as a sign of life.
/// - If it has not, it is *starved*. Every fork that passes waits for it, so the carriers run dry and serve everyone.
/// - After some ticks without a sign of life the ticking stops, with `due` raised. The next fork restarts it.
final class Fairness {
    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    private static final int QUIET_TICKS = 20;

    /// How long a starved probe leaves the carriers to others before the forks come back.
    private static final long TRUCE_NANOS = TimeUnit.MICROSECONDS.toNanos(50);

    private static final AtomicBoolean TICKING = new AtomicBoolean();
    private static final Thread.Builder.OfVirtual PROBES =
            Thread.ofVirtual().name("carrier-probe").inheritInheritableThreadLocals(false);

    private static volatile boolean due = true;
    private static volatile @Nullable Thread starved;

    private Fairness() {}

    static boolean isDue() {
        return due;
    }

    static void giveWay() {
        Thread probe = starved;
        if (probe != null) {
            try {
                probe.join();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
            }
            return;
        }
        due = false;
        if (!TICKING.get() && TICKING.compareAndSet(false, true)) {
            Timer.schedule(TICK_NANOS, () -> tick(null, 0));
        }
    }

    private static void tick(@Nullable Thread last, int quiet) {
        boolean waiting = last != null && last.isAlive();
        int quietNow = (due && !waiting) ? quiet + 1 : 0;
        starved = waiting ? last : null;
        if (quietNow == QUIET_TICKS) {
            TICKING.set(false);
        } else {
            Thread probe = waiting ? last : PROBES.start(Fairness::probe);
            Timer.schedule(TICK_NANOS, () -> tick(probe, quietNow));
        }
        due = true;
    }

    private static void probe() {
        if (starved != null) {
            LockSupport.parkNanos(TRUCE_NANOS);
            starved = null;
        }
    }
}
