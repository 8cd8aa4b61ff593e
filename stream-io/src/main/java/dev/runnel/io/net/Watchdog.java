package dev.runnel.io.net;

import java.net.SocketTimeoutException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/// Barks on the Reactor's thread whenever it has not been fed for its limit. Feeding only notes the time, and the one
/// timer catches up when it fires: so a busy connection sets no timers. Any thread may feed it.
final class Watchdog {
    private final Timers timers;
    private final long limit;
    private final Runnable bark;
    private volatile long fedAt;
    private @Nullable Timer timer;

    Watchdog(Timers timers, long limit, Runnable bark) {
        this.timers = timers;
        this.limit = limit;
        this.bark = bark;
    }

    static SocketTimeoutException timeout(String what, long nanos, String setting) {
        return new SocketTimeoutException(
                what + " " + Duration.ofNanos(nanos).toMillis() + " ms; change that with Endpoint." + setting);
    }

    void feed() {
        fedAt = timers.now();
    }

    boolean isStarved() {
        return timers.now() - fedAt >= limit;
    }

    synchronized void start() {
        feed();
        if (timer == null) {
            timer = timers.add(limit, this::check);
        }
    }

    synchronized void stop() {
        if (timer != null) {
            timer.cancel();
        }
    }

    private void check() {
        long left = limit - (timers.now() - fedAt);
        synchronized (this) {
            timer = timers.add(left > 0 ? left : limit, this::check);
        }
        if (left <= 0) {
            bark.run();
        }
    }
}
