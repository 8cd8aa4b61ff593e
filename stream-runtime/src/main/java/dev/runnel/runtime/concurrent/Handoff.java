package dev.runnel.runtime.concurrent;

import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.Line;
import dev.runnel.runtime.internal.fiber.Signal;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/// A rendezvous: an offer waits until its value is taken. Any number of threads may offer and take, and each side is
/// served in the order of arrival.
///
/// It is lock-free: one atomic reference over two immutable states.
///
/// | State | `offer` | `take` | `poll` |
/// |---|---|---|---|
/// | empty, nobody waits | → full, and waits | joins the takers | nothing |
/// | empty, takers wait | serves the first taker | joins the takers | nothing |
/// | full: offers wait | joins the offers | takes the first; → empty after the last | as `take` |
///
/// Whoever removes a waiter from the state decides its fate. An interrupted waiter that removes itself throws, and
/// nothing was handed over. If its partner removed it first, the hand-over stands: the call returns normally, with
/// the interrupt flag set.
public final class Handoff<A> {
    private sealed interface State<A> {}

    private record Empty<A>(Line<Signal<A>> takers) implements State<A> {}

    private record Full<A>(Line<Offer<A>> offers) implements State<A> {}

    private record Offer<A>(Signal<A> taken, A value) {}

    private final State<A> vacant = new Empty<>(new Line<>());
    private final AtomicReference<State<A>> state = new AtomicReference<>(vacant);

    /// Creates an empty hand-off.
    public Handoff() {}

    /// Hands `value` over, and returns once somebody has taken it.
    public void offer(A value) throws InterruptedException {
        Check.notNull(value, "value");
        while (true) {
            State<A> seen = state.get();
            if (seen instanceof Empty<A>(var takers) && !takers.isEmpty()) {
                if (state.compareAndSet(seen, new Empty<>(takers.withoutFirst()))) {
                    takers.first().fire(value);
                    return;
                }
            } else {
                Offer<A> offer = new Offer<>(new Signal<>(Fiber.current()), value);
                Line<Offer<A>> earlier = seen instanceof Full<A>(var offers) ? offers : new Line<>();
                if (state.compareAndSet(seen, new Full<>(earlier.with(offer)))) {
                    offer.taken.await(() -> withdraw(offer));
                    return;
                }
            }
        }
    }

    /// Waits for a value, and takes it.
    public A take() throws InterruptedException {
        while (true) {
            State<A> seen = state.get();
            if (seen instanceof Empty<A>(var takers)) {
                Signal<A> taker = new Signal<>(Fiber.current());
                if (state.compareAndSet(seen, new Empty<>(takers.with(taker)))) {
                    return taker.await(() -> withdraw(taker));
                }
            } else {
                Optional<A> offered = poll();
                if (offered.isPresent()) {
                    return offered.get();
                }
            }
        }
    }

    /// Takes a value if one is on offer now.
    public Optional<A> poll() {
        while (state.get() instanceof Full<A> seen) {
            if (state.compareAndSet(seen, holding(seen.offers.withoutFirst()))) {
                Offer<A> offer = seen.offers.first();
                offer.taken.fire(offer.value);
                return Optional.of(offer.value);
            }
        }
        return Optional.empty();
    }

    private boolean withdraw(Offer<A> offer) {
        while (state.get() instanceof Full<A> seen) {
            Line<Offer<A>> others = seen.offers.without(it -> it.taken.equals(offer.taken));
            if (others == null) {
                return false;
            }
            if (state.compareAndSet(seen, holding(others))) {
                return true;
            }
        }
        return false;
    }

    private boolean withdraw(Signal<A> taker) {
        while (state.get() instanceof Empty<A> seen) {
            Line<Signal<A>> others = seen.takers.without(taker::equals);
            if (others == null) {
                return false;
            }
            if (state.compareAndSet(seen, new Empty<>(others))) {
                return true;
            }
        }
        return false;
    }

    private State<A> holding(Line<Offer<A>> offers) {
        return offers.isEmpty() ? vacant : new Full<>(offers);
    }
}
