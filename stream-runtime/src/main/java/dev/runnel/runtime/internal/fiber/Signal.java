package dev.runnel.runtime.internal.fiber;

import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/// A future that one fiber waits for, through its scheduler. It is *pending*, then *fired* once.
public final class Signal<T> {
    private final CompletableFuture<T> future = new CompletableFuture<>();
    private final Fiber waiter;

    public Signal(Fiber waiter) {
        this.waiter = waiter;
    }

    public void fire(T value) {
        future.complete(value);
        waiter.unpark();
    }

    public T await() throws InterruptedException {
        while (!future.isDone()) {
            waiter.park();
        }
        return future.join();
    }

    /// Waits as one of a line. When interrupted it tries to `withdraw`; if it is too late for that, it takes the value
    /// that is on its way, and puts the interrupt back for the next wait.
    public T await(BooleanSupplier withdraw) throws InterruptedException {
        try {
            return await();
        } catch (InterruptedException interrupt) {
            if (withdraw.getAsBoolean()) {
                throw interrupt;
            }
            Thread.currentThread().interrupt();
            return waiter.masked(this::await);
        }
    }
}
