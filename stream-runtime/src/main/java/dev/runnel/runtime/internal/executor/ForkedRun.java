package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.Snapshot;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import dev.runnel.runtime.internal.watch.Place;
import dev.runnel.runtime.internal.watch.Segment;
import dev.runnel.runtime.internal.watch.Tally;
import dev.runnel.runtime.internal.watch.Traces;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// A whole run on a fork. It is *running*, then *over*, which is announced to any number of waiters.
public final class ForkedRun<R extends @Nullable Object> implements Running<R> {
    private final StopSignal stopping = new StopSignal();
    private final StopSignal over = new StopSignal();
    private final Root root = new Root();

    /// Somebody has been told how the run ended, or holds a future that will be.
    private volatile boolean reported;

    public ForkedRun(Node<?> node) {
        root.start(Fiber.current(), Node.widen(node));
    }

    public void await() throws InterruptedException {
        Fiber fiber = Fiber.current();
        if (!over.isFired()) {
            fiber.until(over, fiber::parkForever);
        }
    }

    public void requestStop() {
        stopping.fire();
    }

    public void requestCancel() {
        root.requestCancel();
    }

    @Override
    public R join() {
        try {
            await();
        } catch (InterruptedException e) {
            throw Failures.toCaller(new Cancellation(e), RuntimeException.class);
        }
        root.joinThread(Fiber.current());
        reported = true;
        Throwable failure = root.failure();
        if (failure != null) {
            Traces.passed(failure, "fork", Tally.UNNAMED);
            throw Failures.toCaller(failure, RuntimeException.class);
        }
        return DoneValues.<R>cast(root.run.done);
    }

    @Override
    public Exit<R> cancel() {
        root.requestCancel();
        root.joinThread(Fiber.current());
        if (!over.isFired()) {
            return new Exit.Cancelled<>(); // called by one of the run's own callbacks, which cannot wait for itself
        }
        reported = true;
        return exit();
    }

    @Override
    public Exit<R> stop(Duration grace) {
        long nanos = Check.nanos(grace, "grace");
        requestStop();
        Fiber fiber = Fiber.current();
        try {
            fiber.until(over, () -> fiber.sleep(nanos));
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return cancel();
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored")
    public CompletableFuture<R> toFuture() {
        reported = true;
        CompletableFuture<R> future = new CompletableFuture<>();
        future.whenComplete((_, _) -> {
            if (future.isCancelled()) {
                root.requestCancel();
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
    public Snapshot snapshot() {
        return root.segment.snapshot();
    }

    @Override
    public void close() {
        boolean known = reported;
        if (cancel() instanceof Exit.Failure<R> failure && !known) {
            throw Failures.toCaller(failure.cause(), RuntimeException.class);
        }
    }

    /// Closes a run whose readers have been told of its exception, or have left. What a release threw is thrown as
    /// it is, and so is an [Error].
    public void abandon() {
        if (cancel() instanceof Exit.Failure<R>(var cause)
                && (root.run.failure instanceof Error || root.run.hasFailedInARelease())) {
            throw Failures.rethrow(cause);
        }
    }

    /// A release that throws makes a failure of a cancellation.
    private Exit<R> exit() {
        Throwable failure = root.failureOfItsOwn();
        if (failure != null) {
            return new Exit.Failure<>(failure);
        }
        return root.run.failure == null
                ? new Exit.Success<>(DoneValues.<R>cast(root.run.done))
                : new Exit.Cancelled<>();
    }

    private final class Root extends Fork<Object> {
        final Segment segment = new Segment(null, "run", Tally.UNNAMED, this::fiber);

        Root() {
            super(null);
        }

        @Override
        Place placeUpstreamOf(@Nullable Place downstream, Fiber fiber) {
            return segment;
        }

        @Override
        public boolean accept(Object leftover) {
            return true;
        }

        @Override
        protected StopSignal ownStopSignal() {
            return stopping;
        }

        @Override
        protected void ended() {
            segment.delivering(true);
            over.fire();
        }
    }
}
