package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A [Scope] on the stack. It is *open*, and then *closed*; the lock guards that and the lists. Each cancellation hook
/// is *armed*, then *fired* or *disarmed*, under a lock of its own: so closing waits for a hook that is running, and
/// no hook starts after it.
final class ScopeFrame extends Frame.Holder implements Scope {
    private record Finalizer(
            ThrowingConsumer<? super Exit<@Nullable Void>> action,
            @Nullable Finalizer earlier) {}

    private final Fiber opener;
    private @Nullable Finalizer last;
    private List<Hook> hooks = List.of();
    private @Nullable Exit<@Nullable Void> closedWith;

    ScopeFrame(Fiber opener) {
        this.opener = opener;
    }

    @Override
    public void onExit(ThrowingConsumer<? super Exit<@Nullable Void>> finalizer) throws Exception {
        Check.notNull(finalizer, "finalizer");
        Exit<@Nullable Void> exit;
        synchronized (this) {
            exit = closedWith;
            if (exit == null) {
                last = new Finalizer(finalizer, last);
                return;
            }
        }
        Scope.uninterruptible(() -> {
            finalizer.accept(exit);
            return exit;
        });
    }

    @Override
    public void onCancel(ThrowingRunnable action) {
        Hook hook = new Hook(Check.notNull(action, "action"));
        synchronized (this) {
            if (closedWith != null) {
                return;
            }
            if (hooks.isEmpty()) {
                hooks = new ArrayList<>();
            }
            hooks.add(hook);
        }
        opener.onCancel(hook);
    }

    @Override
    void close(Executor run) {
        synchronized (this) {
            closedWith = Failures.exit(run.failure);
        }
        run.fiber.masked(() -> {
            for (Hook hook : hooks.reversed()) {
                opener.forget(hook);
                hook.settle(run);
            }
            for (Finalizer finalizer = last; finalizer != null; finalizer = finalizer.earlier) {
                try {
                    finalizer.action.accept(Failures.exit(run.failure));
                } catch (Throwable thrown) {
                    run.addFailure(thrown);
                }
                run.fiber.setInterruptAside();
            }
            return this;
        });
    }

    private static final class Hook implements Runnable {
        private @Nullable ThrowingRunnable armed;
        private @Nullable Throwable failure;

        Hook(ThrowingRunnable action) {
            this.armed = action;
        }

        @Override
        public synchronized void run() {
            ThrowingRunnable action = armed;
            armed = null;
            try {
                if (action != null) {
                    action.run();
                }
            } catch (Throwable thrown) {
                failure = thrown;
            }
        }

        synchronized void settle(Executor run) {
            if (run.failure instanceof Cancellation) {
                run();
            }
            armed = null;
            if (failure != null) {
                run.addFailure(failure);
            }
        }
    }
}
