package dev.runnel.runtime.concurrent;

import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.Line;
import dev.runnel.runtime.internal.fiber.Signal;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// An input with one producer and any number of competing consumers. It holds no element: each goes straight to one
/// waiting consumer, so the producer can make it on demand. The ending goes to all.
///
/// It is lock-free: one atomic reference over immutable states.
///
/// | State | `take` | `emit` | `error`, `done`, `close` |
/// |---|---|---|---|
/// | empty | → emit; wakes the producer | waits | → error or done; wakes the producer |
/// | emit: consumers wait | joins them | serves the first; → empty after the last | → error or done; wakes them all |
/// | error, done | returns the ending | returns false | nothing |
///
/// Whoever removes a consumer from the state decides its fate. An interrupted consumer that removes itself throws,
/// and has taken nothing. If the producer removed it first, it returns the element, with the interrupt flag set.
public final class SingleProducerAsyncInput<A, D extends @Nullable Object> {
    /// What a consumer takes.
    public sealed interface Event<A, D extends @Nullable Object> {}

    /// The next element.
    public record Element<A, D extends @Nullable Object>(A value) implements Event<A, D> {
        /// Refuses null.
        public Element {
            Check.notNull(value, "value");
        }
    }

    /// The input has failed, or was closed.
    public record Failure<A, D extends @Nullable Object>(Exception cause) implements Event<A, D> {
        /// Refuses null.
        public Failure {
            Check.notNull(cause, "cause");
        }
    }

    /// The input has ended with `value`.
    public record Done<A, D extends @Nullable Object>(D value) implements Event<A, D> {}

    private sealed interface State<A, D extends @Nullable Object> {}

    private record Empty<A, D extends @Nullable Object>(
            @Nullable Signal<Boolean> producer) implements State<A, D> {}

    private record Emit<A, D extends @Nullable Object>(Line<Signal<Event<A, D>>> consumers) implements State<A, D> {}

    /// The states error and done.
    private record Ended<A, D extends @Nullable Object>(Event<A, D> ending) implements State<A, D> {}

    private final State<A, D> vacant = new Empty<>(null);
    private final AtomicReference<State<A, D>> state = new AtomicReference<>(vacant);

    /// Creates an empty input.
    public SingleProducerAsyncInput() {}

    /// For the producer: waits until a consumer wants an element (true), or the input has ended (false).
    public boolean awaitRead() throws InterruptedException {
        while (state.get() instanceof Empty<A, D> seen) {
            if (seen.producer != null) {
                throw new IllegalStateException("a second producer is waiting on a SingleProducerAsyncInput");
            }
            Signal<Boolean> producer = new Signal<>(Fiber.current());
            State<A, D> waiting = new Empty<>(producer);
            if (state.compareAndSet(seen, waiting)) {
                producer.await(() -> state.compareAndSet(waiting, vacant));
            }
        }
        return !(state.get() instanceof Ended);
    }

    /// For the producer: waits for a consumer, and gives it `element`. Returns false if the input has ended
    /// instead.
    public boolean emit(A element) throws InterruptedException {
        Check.notNull(element, "element");
        while (awaitRead()) {
            if (state.get() instanceof Emit<A, D> seen
                    && state.compareAndSet(seen, serving(seen.consumers.withoutFirst()))) {
                seen.consumers.first().fire(new Element<>(element));
                return true;
            }
        }
        return false;
    }

    /// Ends the input with `cause`, unless it has ended.
    public void error(Exception cause) {
        end(new Failure<>(Check.notNull(cause, "cause")));
    }

    /// Ends the input with `value`, unless it has ended.
    public void done(D value) {
        end(new Done<>(value));
    }

    /// Ends the input with a [CancellationException], unless it has ended. Any thread may call it.
    public void close() {
        error(new CancellationException("the input was closed"));
    }

    /// Waits for an element or the ending.
    public Event<A, D> take() throws InterruptedException {
        while (true) {
            State<A, D> seen = state.get();
            if (seen instanceof Ended<A, D> ended) {
                return ended.ending;
            }
            Signal<Event<A, D>> consumer = new Signal<>(Fiber.current());
            Line<Signal<Event<A, D>>> earlier = seen instanceof Emit<A, D> emit ? emit.consumers : new Line<>();
            if (state.compareAndSet(seen, new Emit<>(earlier.with(consumer)))) {
                wakeProducer(seen);
                return consumer.await(() -> withdraw(consumer));
            }
        }
    }

    /// As [#take], and passes what it takes to the function for its kind.
    public <R extends @Nullable Object> R takeWith(
            ThrowingFunction<? super Exception, ? extends R> onError,
            ThrowingFunction<? super A, ? extends R> onElement,
            ThrowingFunction<? super D, ? extends R> onDone)
            throws Exception {
        Check.notNull(onError, "onError");
        Check.notNull(onElement, "onElement");
        Check.notNull(onDone, "onDone");
        return switch (take()) {
            case Failure<A, D> failed -> onError.apply(failed.cause);
            case Element<A, D> element -> onElement.apply(element.value);
            case Done<A, D> done -> onDone.apply(done.value);
        };
    }

    private void end(Event<A, D> ending) {
        State<A, D> before = state.getAndUpdate(seen -> seen instanceof Ended ? seen : new Ended<>(ending));
        wakeProducer(before);
        if (before instanceof Emit<A, D> emit) {
            for (var rest = emit.consumers; !rest.isEmpty(); rest = rest.withoutFirst()) {
                rest.first().fire(ending);
            }
        }
    }

    private void wakeProducer(State<A, D> replaced) {
        if (replaced instanceof Empty<A, D> empty && empty.producer != null) {
            empty.producer.fire(true);
        }
    }

    private boolean withdraw(Signal<Event<A, D>> consumer) {
        while (state.get() instanceof Emit<A, D> seen) {
            Line<Signal<Event<A, D>>> others = seen.consumers.without(consumer::equals);
            if (others == null) {
                return false;
            }
            if (state.compareAndSet(seen, serving(others))) {
                return true;
            }
        }
        return false;
    }

    private State<A, D> serving(Line<Signal<Event<A, D>>> consumers) {
        return consumers.isEmpty() ? vacant : new Emit<>(consumers);
    }
}
