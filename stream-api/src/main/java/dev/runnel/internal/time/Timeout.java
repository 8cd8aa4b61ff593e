package dev.runnel.internal.time;

import dev.runnel.runtime.internal.executor.Detached;
import dev.runnel.runtime.internal.executor.Executor;
import dev.runnel.runtime.internal.executor.Failures;
import dev.runnel.runtime.internal.executor.Losses;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/// Cancels an upstream that keeps its consumer waiting too long. The alarm is set only while the consumer waits for it.
///
/// It is *waiting* or *handling*, and in the end perhaps *expired*. The monitor guards the alarm, between the consumer
/// and the timer. An element that wins the race against the cancellation is still delivered; and if upstream then ends
/// by itself, it was not late.
public final class Timeout implements Detached.Limit {
    /// Which waits are limited.
    public enum Of {
        FIRST_ELEMENT,
        EVERY_ELEMENT
    }

    private final long nanos;
    private final Of limited;
    private final boolean fails;
    private final Alarm alarm;
    private final StopSignal expired = new StopSignal();
    /// How much longer the next element may take.
    private long left;

    private boolean unlimited;
    private boolean lateElement;

    /// Made on the consumer's thread, for its stack trace.
    private @Nullable TimeoutException exception;

    private Timeout(Fiber clock, long nanos, Of limited, boolean fails) {
        this.fails = fails;
        this.nanos = nanos;
        this.left = nanos;
        this.limited = limited;
        this.alarm = new Alarm(clock, this::onTimer);
    }

    /// What fails once the time is up, such as a release, is suppressed in the timeout.
    public static <A> Node<A> failing(Node<A> upstream, long nanos, Of limited) {
        return Nodes.within((run, _) -> {
            Timeout timeout = new Timeout(run.fiber(), nanos, limited, true);
            return Detached.until(timeout.expired, timeout, upstream)
                    .recover(failure -> Nodes.fail(timeout.hasPassed() ? timeout.inPlaceOf(failure, run) : failure))
                    .andThen(done -> timeout.hasCutOff(done) ? Nodes.fail(timeout.exception()) : Nodes.empty());
        });
    }

    public static <A> Node<A> orElse(Node<A> upstream, long nanos, Node<A> fallback) {
        return Nodes.within((run, _) -> {
            Timeout timeout = new Timeout(run.fiber(), nanos, Of.EVERY_ELEMENT, false);
            return Detached.until(timeout.expired, timeout, upstream)
                    .andThen(done -> timeout.hasCutOff(done) ? fallback : Nodes.empty());
        });
    }

    /// What is stuck may be the very work that a dismissal would wait for.
    @Override
    public boolean isGentle() {
        return false;
    }

    @Override
    public @Nullable Throwable reason() {
        return fails ? exception() : null;
    }

    private TimeoutException exception() {
        if (exception == null) {
            exception = new TimeoutException("the stream had no %selement within %s"
                    .formatted(limited == Of.FIRST_ELEMENT ? "first " : "", Duration.ofNanos(nanos)));
        }
        return exception;
    }

    @Override
    public synchronized void began() {
        if (!unlimited) {
            alarm.set(left);
        }
    }

    @Override
    public synchronized void ended(boolean withElements) {
        left = withElements ? nanos : alarm.remaining();
        alarm.clear();
        if (withElements) {
            unlimited = limited == Of.FIRST_ELEMENT;
            lateElement = expired.isFired();
        }
    }

    @Override
    public synchronized void closed() {
        alarm.close();
    }

    /// It fires under the monitor, so the consumer never sees an alarm that is due and a signal that has not fired.
    private synchronized void onTimer() {
        if (alarm.isDue()) {
            expired.fire();
        }
    }

    private Throwable inPlaceOf(Exception failure, Executor run) {
        return Failures.combine(Losses.replace(run, failure, exception()), failure);
    }

    private boolean hasPassed() {
        return expired.isFired() && !lateElement;
    }

    private boolean hasCutOff(@Nullable Object done) {
        return Detached.wasInterrupted(done) || hasPassed();
    }
}
