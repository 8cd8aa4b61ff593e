package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import dev.runnel.runtime.internal.watch.Tally;
import dev.runnel.runtime.internal.watch.Traces;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// The handle of work on a fiber of its own. It is *running*, then *over*, which is announced to any number of waiters.
public abstract sealed class Forked<R extends @Nullable Object> implements Running<R> permits ForkedRun, ForkedTask {
    final StopSignal over = new StopSignal();

    /// Somebody has been told how it ended, or holds a future that will be.
    private volatile boolean reported;

    abstract Fiber fiber();

    public abstract void requestStop();

    // These are for when it is over.

    /// What it failed with, which may be a [Cancellation].
    abstract @Nullable Throwable ending();

    abstract @Nullable Object done();

    public final void await() throws InterruptedException {
        if (!over.isFired()) {
            Fiber.current().await(over);
        }
    }

    public final void requestCancel() {
        fiber().cancel();
    }

    @Override
    public final R join() {
        if (fiber().isCurrent() && !over.isFired()) {
            throw new IllegalStateException("a run cannot be joined from its own thread");
        }
        try {
            await();
        } catch (InterruptedException e) {
            throw Failures.toCaller(new Cancellation(e), RuntimeException.class);
        }
        joinThread();
        reported = true;
        Throwable ending = ending();
        if (ending != null) {
            Throwable failure = Failures.ofFork(ending);
            Traces.passed(failure, "fork", Tally.UNNAMED);
            throw Failures.toCaller(failure, RuntimeException.class);
        }
        return DoneValues.<R>cast(done());
    }

    @Override
    public final Exit<R> cancel() {
        requestCancel();
        joinThread();
        if (!over.isFired()) {
            return new Exit.Cancelled<>(); // called by one of the run's own callbacks, which cannot wait for itself
        }
        reported = true;
        return exit();
    }

    @Override
    public final Exit<R> stop(Duration grace) {
        long nanos = Check.nanos(grace, "grace");
        requestStop();
        Fiber fiber = Fiber.current();
        if (isCurrent() && !over.isFired()) {
            over.onFire(fiber.schedule(nanos, this::requestCancel));
            return new Exit.Cancelled<>(); // one of the run's own callbacks would only keep it from draining
        }
        try {
            fiber.until(over, () -> fiber.sleep(nanos));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return cancel();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public final CompletableFuture<R> toFuture() {
        reported = true;
        CompletableFuture<R> future = new CompletableFuture<>();
        future.whenComplete((_, _) -> {
            if (future.isCancelled()) {
                requestCancel();
            }
        });
        over.onFire(() -> {
            switch (exit()) {
                case Exit.Success<R> success -> future.complete(success.value());
                case Exit.Failure<R> failure -> future.completeExceptionally(failure.cause());
                case Exit.Cancelled<R> _ -> future.cancel(false);
            }
        });
        return future;
    }

    @Override
    public final boolean isCurrent() {
        return Fiber.current().isWithin(fiber());
    }

    @Override
    public final void close() {
        boolean known = reported;
        if (cancel() instanceof Exit.Failure<R> failure && !known) {
            throw Failures.toCaller(failure.cause(), RuntimeException.class);
        }
    }

    /// A release that throws makes a failure of a cancellation.
    private Exit<R> exit() {
        Throwable failure = Failures.apartFromCancellation(ending());
        if (failure != null) {
            return new Exit.Failure<>(failure);
        }
        return ending() == null ? new Exit.Success<>(DoneValues.<R>cast(done())) : new Exit.Cancelled<>();
    }

    final void joinThread() {
        Fiber.current().joinUnlessWithin(fiber());
    }
}
