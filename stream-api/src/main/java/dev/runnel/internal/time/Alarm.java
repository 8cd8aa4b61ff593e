package dev.runnel.internal.time;

import dev.runnel.runtime.internal.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/// A deadline that is cheap to move later. At most one timer is outstanding; when it comes early, it is set again for
/// the rest.
///
/// It is not thread-safe. The timer runs `onTimer`, which must get [#isDue] called under whatever guards the alarm.
final class Alarm {
    private final Fiber fiber;
    private final Runnable onTimer;
    private boolean set;
    private long since;
    private long delay;
    private @Nullable Runnable cancelTimer;
    private long timerSince;
    private long timerDelay;

    Alarm(Fiber fiber, Runnable onTimer) {
        this.fiber = fiber;
        this.onTimer = onTimer;
    }

    /// Sets it to `nanos` after the time `now`.
    void set(long now, long nanos) {
        set = true;
        since = now;
        delay = nanos;
        if (cancelTimer == null || timerDelay - (now - timerSince) > nanos) {
            startTimer(now, nanos);
        }
    }

    void set(long nanos) {
        set(fiber.nanoTime(), nanos);
    }

    boolean isSet() {
        return set;
    }

    boolean hasPassed(long now) {
        return set && now - since >= delay;
    }

    /// How long until it is due, by the last setting.
    long remaining() {
        return Math.max(0, delay - (fiber.nanoTime() - since));
    }

    void clear() {
        set = false;
    }

    /// To be called after each `onTimer`. If it returns true, the alarm is no longer set.
    boolean isDue() {
        long now = fiber.nanoTime();
        boolean due = hasPassed(now);
        if (set && !due) {
            startTimer(now, delay - (now - since));
        } else {
            close();
        }
        return due;
    }

    void close() {
        set = false;
        if (cancelTimer != null) {
            cancelTimer.run();
            cancelTimer = null;
        }
    }

    private void startTimer(long now, long nanos) {
        if (cancelTimer != null) {
            cancelTimer.run();
        }
        timerSince = now;
        timerDelay = nanos;
        cancelTimer = fiber.schedule(nanos, onTimer);
    }
}
