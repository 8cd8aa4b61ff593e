package dev.runnel.internal.flow;

import dev.runnel.internal.concurrent.Stopping;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Receiver;
import dev.runnel.runtime.internal.fiber.Doorbell;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Reads a publisher into a buffer. A fork subscribes and makes every request, because a publisher may do its work
/// inside those calls. What is requested and not yet handled never exceeds the buffer's size.
///
/// It is *awaiting* its subscription, then *subscribed*, and in the end *over*: terminated by the publisher, or
/// cancelled. The monitor guards those changes, so a subscription that arrives late is still cancelled.
public final class Subscribing<A> implements Flow.Subscriber<A> {
    public static final int DEFAULT_BUFFER_SIZE = 256;

    private static final int PAUSES_PER_LOOK = 4;

    private final Crew<A> crew;
    private final Buffer<A> buffer;
    /// The least that is worth a request.
    private final int batch;

    private final AtomicInteger room;

    private final Doorbell due = new Doorbell(this::isDue, PAUSES_PER_LOOK);
    private volatile Flow.@Nullable Subscription subscription;
    private volatile boolean over;
    private volatile boolean stopped;

    private Subscribing(Crew<A> crew, int size) {
        this.crew = crew;
        this.buffer = crew.buffer();
        this.batch = Math.max(1, size / 2);
        this.room = new AtomicInteger(size);
    }

    public static <A> Node<A> node(Flow.Publisher<? extends A> publisher, int size) {
        Node<A> reader = Receiver.fromCrew("fromPublisher", BufferStrategy.suspend(size), crew -> {
            Subscribing<A> subscriber = new Subscribing<>(crew, size);
            crew.onCancel(crew.buffer()::shut);
            crew.handleInBatches(Integer.MAX_VALUE, subscriber::handled);
            crew.spawn(Nodes.scoped(scope -> subscriber.read(publisher, scope)), crew.newWriter());
        });
        return Nodes.withOpenEndedForm(Stopping.unstoppable(reader), reader);
    }

    private Node<A> read(Flow.Publisher<? extends A> publisher, Scope scope) throws Exception {
        scope.onExit(_ -> cancel());
        scope.onCancel(this::cancel);
        Stopping.onStop(crew.served(), scope, this::stop);
        publisher.subscribe(this);
        Fiber fork = Fiber.current();
        while (true) {
            due.await(fork);
            if (over || stopped) {
                return Nodes.empty();
            }
            Objects.requireNonNull(subscription).request(room.getAndSet(0));
        }
    }

    private boolean isDue() {
        return over || stopped || (subscription != null && room.get() >= batch);
    }

    private void handled(int count) {
        if (count > 0) {
            room.addAndGet(count);
            due.ring();
        }
    }

    @Override
    public void onSubscribe(Flow.Subscription offered) {
        Check.notNull(offered, "subscription");
        if (!keep(offered)) {
            offered.cancel();
        }
        due.ring();
    }

    private synchronized boolean keep(Flow.Subscription offered) {
        boolean first = subscription == null && !over;
        if (first) {
            subscription = offered;
        }
        return first;
    }

    /// It waits only for a publisher that sends more than it was asked for.
    @Override
    public void onNext(A element) {
        try {
            buffer.put(Check.produced(element, "the publisher"), null, null);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            crew.fail(new IllegalStateException("the publisher sent more elements than were requested", e));
        } catch (NullPointerException e) {
            terminate(e);
            throw e;
        }
    }

    @Override
    public void onError(Throwable failure) {
        terminate(Check.notNull(failure, "failure"));
    }

    @Override
    public void onComplete() {
        terminate(null);
    }

    private void terminate(@Nullable Throwable failure) {
        synchronized (this) {
            if (!over) {
                crew.atEnd(null, failure);
                over = true;
            }
        }
        due.ring();
    }

    /// The fork cancels the subscription as it ends, so that no request can be under way.
    private void stop() {
        stopped = true;
        due.ring();
    }

    private void cancel() {
        Flow.Subscription live;
        synchronized (this) {
            live = over ? null : subscription;
            over = true;
        }
        if (live != null) {
            live.cancel();
        }
    }
}
