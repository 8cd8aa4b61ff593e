package dev.runnel.internal.flow;

import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Failures;
import dev.runnel.runtime.internal.executor.Fork;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.fiber.Doorbell;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.Arrays;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// One subscriber's run of a stream, on a fork that makes every signal after `onSubscribe`.
///
/// It is *new*, then *started*; the monitor guards that change. It may be *cancelled* at any time, and then never
/// starts. The fork takes all the demand there is at once, and spends it without touching shared state. Its last
/// signal comes after everything has been released.
public final class Publication<A> extends Fork<A> implements Flow.Subscription {
    private static final int PAUSES_PER_LOOK = 4;

    private final Flow.Subscriber<? super A> subscriber;
    private final AtomicLong requested = new AtomicLong();

    private final Doorbell demand = new Doorbell(() -> requested.get() > 0, PAUSES_PER_LOOK);
    private long credit;

    /// For the fork's own thread alone.
    private boolean signalling;

    private boolean started;
    private volatile boolean cancelled;
    private volatile @Nullable Exception badRequest;

    private Publication(Flow.Subscriber<? super A> subscriber) {
        super(null);
        this.subscriber = subscriber;
    }

    public static <A> Flow.Publisher<A> of(Node<A> node) {
        return subscriber -> new Publication<A>(Check.notNull(subscriber, "subscriber")).subscribe(node);
    }

    private void subscribe(Node<A> node) {
        subscriber.onSubscribe(this);
        synchronized (this) {
            started = true;
            start(cancelled ? Nodes.empty() : node);
        }
    }

    @Override
    public void request(long count) {
        if (count > 0) {
            requested.getAndUpdate(before -> before + Math.min(count, Long.MAX_VALUE - before));
            demand.ring();
        } else if (!cancelled) {
            badRequest = new IllegalArgumentException(
                    "non-positive subscription request: count must be at least 1 (rule 3.9), but is " + count);
            cancel();
        }
    }

    /// During `onNext` it is a plain stop, so that the subscriber's own code meets no interrupt.
    @Override
    public void cancel() {
        synchronized (this) {
            boolean first = !cancelled;
            cancelled = true;
            if (!first || !started) {
                return;
            }
        }
        if (!isSignalling()) {
            fiber().cancel();
        }
    }

    /// Sharing the flag would cost two fences an element, a third of the time. So another thread reads the stack
    /// instead, after it has set `cancelled`: the fork sees that when it leaves [#signal], or before its next
    /// `onNext`.
    private boolean isSignalling() {
        if (fiber().isCurrent()) {
            return signalling;
        }
        return Arrays.stream(fiber().stack())
                .anyMatch(frame -> frame.getMethodName().equals("signal")
                        && frame.getClassName().equals(Publication.class.getName()));
    }

    @Override
    public boolean accept(A element) {
        try {
            if (credit == 0 && !cancelled) {
                awaitDemand();
            }
            credit--;
            signal(element);
            return !cancelled || stop(null);
        } catch (InterruptedException | RuntimeException e) {
            return fail(e);
        }
    }

    private void signal(A element) {
        signalling = true;
        try {
            if (!cancelled) {
                subscriber.onNext(element);
            }
        } finally {
            signalling = false;
        }
    }

    private void awaitDemand() throws InterruptedException {
        Fiber fork = run.fiber();
        if (!demand.spin(fork)) {
            tally().heldBack(fork, () -> demand.park(fork));
        }
        credit = requested.getAndSet(0);
    }

    /// A release that fails after a cancellation is still signalled: what to do with it is the subscriber's
    /// decision.
    @Override
    protected void ended() {
        Throwable failure = cancelled ? failureOfItsOwn() : failure();
        if (badRequest != null) {
            subscriber.onError(failure == null ? badRequest : Failures.combine(badRequest, failure));
        } else if (failure != null) {
            subscriber.onError(failure);
        } else if (!cancelled) {
            subscriber.onComplete();
        }
    }
}
