package dev.runnel.internal.time;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.executor.Detached;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.time.Duration;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/// Cancels an upstream that keeps its consumer waiting too long, and goes on with a fallback. The alarm is set only
/// while downstream has handled everything.
///
/// It is *waiting* or *handling*, and in the end perhaps *expired*. The monitor guards the alarm, between the consumer
/// and the timer. An element that wins the race against the cancellation is still delivered; and if upstream then ends
/// by itself, it was not late.
public final class Timeout<A> extends EndingStep<A, A> {
    /// Which waits are limited.
    public enum Of {
        FIRST_ELEMENT,
        EVERY_ELEMENT
    }

    private final long nanos;
    private final Of limited;
    private final Node<A> fallback;
    private final StopSignal expired = new StopSignal();
    private boolean lateElement;

    @SuppressWarnings("NullAway.Init") // start() comes first
    private Alarm alarm;

    private Timeout(long nanos, Of limited, Node<A> fallback) {
        this.nanos = nanos;
        this.limited = limited;
        this.fallback = fallback;
    }

    public static <A> Node<A> failing(Node<A> upstream, long nanos, Of limited) {
        return orElse(
                upstream,
                nanos,
                limited,
                Nodes.suspend(() -> Nodes.fail(new TimeoutException("the stream had no %selement within %s"
                        .formatted(limited == Of.FIRST_ELEMENT ? "first " : "", Duration.ofNanos(nanos))))));
    }

    public static <A> Node<A> orElse(Node<A> upstream, long nanos, Of limited, Node<A> fallback) {
        return Nodes.suspend(() -> {
            Timeout<A> step = new Timeout<>(nanos, limited, fallback);
            return Detached.until(step.expired, upstream).via(Stage.<A, A>of(() -> step));
        });
    }

    @Override
    protected boolean start() throws Exception {
        alarm = new Alarm(run.fiber(), this::onTimer);
        run.onClose(this::close);
        startWaiting();
        return super.start();
    }

    @Override
    public boolean accept(A element) {
        stopWaiting();
        return handled(next.accept(element));
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        stopWaiting();
        return handled(next.acceptAll(chunk, from));
    }

    private boolean handled(boolean atOnce) {
        if (!atOnce) {
            return pause();
        }
        carryOn();
        return true;
    }

    @Override
    protected void carryOn() {
        if (limited == Of.EVERY_ELEMENT) {
            startWaiting();
        }
    }

    @Override
    protected void end(@Nullable Object done) {
        close();
        if (Detached.wasInterrupted(done) || (expired.isFired() && !lateElement)) {
            thenWrite(fallback);
        }
    }

    private synchronized void startWaiting() {
        alarm.set(nanos);
    }

    private synchronized void stopWaiting() {
        alarm.clear();
        lateElement = expired.isFired();
    }

    /// It fires under the monitor, so the consumer never sees an alarm that is due and a signal that has not fired.
    private synchronized void onTimer() {
        if (alarm.isDue()) {
            expired.fire();
        }
    }

    private synchronized void close() {
        alarm.close();
    }
}
