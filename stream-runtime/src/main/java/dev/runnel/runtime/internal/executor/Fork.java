package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/// The outlet of an executor that runs on a fiber of its own. It is *new*, then *started*, then *joined*; its parent
/// makes both changes.
public abstract class Fork<A> extends Outlet<A> {
    @SuppressWarnings("NullAway.Init") // start() comes first
    private Fiber fiber;

    protected Fork(@Nullable Step<?, ?> served) {
        super(served);
    }

    /// The last thing that the fork does. It is masked.
    protected abstract void ended() throws InterruptedException;

    public final void start(Fiber parent, Node<A> node) {
        fiber = parent.child(child -> {
            execute(child, node);
            child.waitMasked(this::ended);
        });
        fiber.start();
    }

    /// Starts it, and cancels it when the stack of `parent` comes back to where it is now.
    public final void startAlongside(Executor parent, Node<A> node) {
        start(parent.fiber, node);
        parent.onClose(() -> {
            cancel();
            joinCancelled(parent);
        });
    }

    public final void cancel() {
        fiber.cancel();
    }

    /// For a fork that has [#ended]: its failure, as a parent that did not cancel it sees it.
    protected final @Nullable Throwable failure() {
        return run.failure == null ? null : Failures.ofFork(run.failure);
    }

    /// Waits for a fork that has [#ended] by itself. Returns its done value, or throws its failure.
    public final @Nullable Object join(Executor parent) {
        joinThread(parent.fiber);
        Throwable failure = failure();
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        return run.done;
    }

    /// Waits for a fork whose ending nobody wants. Only the failures of its releases are passed on.
    public final void joinCancelled(Executor parent) {
        joinThread(parent.fiber);
        if (run.failure instanceof Cancellation cancellation) {
            for (Throwable release : cancellation.getSuppressed()) {
                parent.addFailure(release);
            }
        }
    }

    final void joinThread(Fiber parent) {
        if (!parent.isWithin(fiber)) {
            parent.join(fiber);
        }
    }
}
