package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Context;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.watch.Place;
import dev.runnel.runtime.internal.watch.Traces;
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

    final void start(Executor parent, Node<A> node) {
        consumer = parent;
        innerOfConsumer = parent.inner;
        start(parent.fiber, node);
    }

    /// Starts a run of its own.
    public final void start(Node<A> node) {
        start(Fiber.current(), node);
    }

    private void start(Fiber parent, Node<A> node) {
        java.util.concurrent.Executor context = Context.capture();
        fiber = parent.child(child -> {
            tally().adopt(child);
            executeWithin(context, child, node);
            child.waitMasked(this::ended);
        });
        fiber.start();
    }

    /// The context is the user's code too, and may fail before or after the run.
    private void executeWithin(java.util.concurrent.Executor context, Fiber child, Node<A> node) {
        Place downstream = place;
        try {
            context.execute(() -> execute(child, node, downstream));
        } catch (Throwable thrown) {
            if (run == null) {
                execute(child, Nodes.fail(thrown), downstream);
            } else {
                run.addFailure(thrown);
            }
        }
    }

    public final Fiber fiber() {
        return fiber;
    }

    /// Starts it, and cancels it when the stack of `parent` comes back to where it is now.
    public final void startAlongside(Executor parent, Node<A> node) {
        start(parent, node);
        parent.onClose(() -> {
            fiber.cancel(parent.isContent());
            joinCancelled(parent, () -> {});
        });
    }

    /// For a fork that has [#ended]: its failure, as a parent that did not cancel it sees it.
    protected final @Nullable Throwable failure() {
        return run.failure == null ? null : Failures.ofFork(run.failure);
    }

    /// For a fork that has [#ended]: its failure, where a cancellation is none unless it made a release throw.
    protected final @Nullable Throwable failureOfItsOwn() {
        return Failures.apartFromCancellation(run.failure);
    }

    /// Waits for a fork that has [#ended] by itself. Returns its done value, or throws its failure.
    public final @Nullable Object join(Executor parent) {
        parent.fiber.joinUnlessWithin(fiber);
        Throwable failure = failure();
        if (failure != null) {
            Traces.passed(failure, "fork", tally());
            throw Failures.rethrow(failure);
        }
        return run.done;
    }

    /// Waits for a fork whose ending nobody wants, after `lastMessages` has taken what that still sends. Only its
    /// losses are passed on.
    final void joinCancelled(Executor parent, Fiber.Waits lastMessages) {
        parent.awaitForks(parent.fiber, fiber::cancel, () -> {
            lastMessages.run();
            parent.fiber.joinUnlessWithin(fiber);
        });
        if (Losses.endedInCancelledWork(run)) {
            Losses.note(parent, parent.failure);
        }
        Losses.inEndingOf(run).forEach(parent::addLoss);
    }
}
