package dev.runnel.runtime.internal.fiber;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/// A future that one fiber waits for, through its scheduler. It is *pending*, then *fired* once.
///
/// The waiter sets `parking` before its last look at the future, and the firer completes the future before it looks
/// at `parking`. So one of them sees the other, and a waiter that is still spinning costs no unpark.
public final class Signal<T> {
    private final CompletableFuture<T> future = new CompletableFuture<>();
    private final Fiber waiter;
    private final boolean spin;
    private volatile boolean parking;

    public Signal(Fiber waiter) {
        this(waiter, true);
    }

    public Signal(Fiber waiter, boolean spin) {
        this.waiter = waiter;
        this.spin = spin;
    }

    public void fire(T value) {
        future.complete(value);
        if (parking) {
            waiter.unpark();
        }
    }

    public T await() throws InterruptedException {
        if (!future.isDone() && !(spin && waiter.spinUntil(future::isDone, 1))) {
            parking = true;
            while (!future.isDone()) {
                waiter.park();
            }
        }
        return future.join();
    }

    /// Waits as one of a line. When interrupted it tries to `withdraw`; if it is too late for that, it takes the
    /// value that is on its way, and puts the interrupt back for the next wait.
    public T await(BooleanSupplier withdraw) throws InterruptedException {
        try {
            return await();
        } catch (InterruptedException interrupt) {
            if (withdraw.getAsBoolean()) {
                throw interrupt;
            }
            Interrupts.restore(interrupt);
            return waiter.complete(this);
        }
    }
}
