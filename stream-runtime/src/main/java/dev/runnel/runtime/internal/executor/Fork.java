package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The outlet of an executor that runs on a fiber of its own. It is *new*, then *started*, then *joined*; its parent
/// makes both changes.
public abstract class Fork<A> extends Outlet<A> {
    private @Nullable Fiber fiber;

    protected Fork(@Nullable Step<?, ?> served) {
        super(served);
    }

    /// The last thing that the fork does. It is masked.
    protected abstract void ended() throws InterruptedException;

    public final void start(Fiber parent, Node<A> node) {
        fiber = parent.fork(child -> {
            run = new Executor(child, this);
            run.deferOpening(node, this);
            run.proceed();
            child.waitMasked(this::ended);
        });
    }

    public final void cancel() {
        Objects.requireNonNull(fiber).cancel();
    }

    /// Waits for a fork that has [#ended] by itself. Returns its done value, or throws its failure.
    public final @Nullable Object join(Executor parent) {
        parent.fiber.join(Objects.requireNonNull(fiber));
        if (run.failure != null) {
            throw Failures.rethrow(Failures.ofFork(run.failure));
        }
        return run.done;
    }

    /// Waits for a fork whose ending nobody wants. Only the failures of its releases are passed on.
    public final void joinCancelled(Executor parent) {
        parent.fiber.join(Objects.requireNonNull(fiber));
        if (run.failure instanceof Cancellation cancellation) {
            for (Throwable release : cancellation.getSuppressed()) {
                parent.addFailure(release);
            }
        }
    }
}
