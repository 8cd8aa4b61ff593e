package dev.runnel.runtime;

import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// The lifetime of some resources. When it closes, its finalizers run once each, last first. They are shielded from
/// cancellation, and one that throws does not skip the rest. Any thread may add to a scope.
public interface Scope {
    /// Runs `finalizer` when this scope closes, or now if it has closed.
    void onExit(ThrowingConsumer<? super Exit<@Nullable Void>> finalizer) throws Exception;

    /// Closes `resource` with this scope, and returns it.
    default <R extends AutoCloseable> R own(R resource) throws Exception {
        Check.notNull(resource, "resource");
        onExit(_ -> resource.close());
        return resource;
    }

    /// Runs `action` if the run is cancelled while this scope is open: the way to unblock a call that ignores
    /// interrupts, by killing a process or cancelling a query. It runs on the cancelling thread, before the
    /// interrupt and before any finalizer of this scope, so keep it short.
    ///
    /// An interrupt of the caller's own thread cannot be foreseen. There the action runs once the run notices it.
    void onCancel(ThrowingRunnable action);

    /// Runs `action` to its end even if the run is cancelled meanwhile. Cancellation takes effect afterwards.
    static <T extends @Nullable Object> T uninterruptible(Callable<T> action) throws Exception {
        Check.notNull(action, "action");
        return Fiber.current().<T, Exception>masked(action::call);
    }
}
