package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.Signal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A [Scope], usually on the stack. It is *open*, and then *closed*; the lock guards that, the lists and the count of
/// leases.
final class ScopeFrame extends Frame.Holder implements Scope {
    private record Finalizer(
            ThrowingConsumer<? super Exit<@Nullable Void>> action,
            @Nullable Finalizer earlier) {}

    private final Fiber opener;

    /// It belongs to work that a dismissal lets finish, so that is no cancellation of it.
    private final boolean toBeFinished;

    private @Nullable Finalizer last;
    private @Nullable Runnable reportClosed;
    private List<Hook> hooks = List.of();
    private @Nullable Exit<@Nullable Void> closedWith;

    private @Nullable ScopeFrame enclosing;

    /// How many resources opened inside this scope are yet to be released. They go first.
    private volatile int leases;

    private @Nullable Signal<Boolean> leasesReleased;

    ScopeFrame(Fiber opener) {
        this.opener = opener;
        this.toBeFinished = opener.isFinishing();
    }

    static Scope push(Executor run) {
        ScopeFrame scope = new ScopeFrame(run.fiber);
        scope.enclosing = run.enclosing;
        run.enclosing = scope;
        run.push(scope);
        return scope;
    }

    @Override
    public void onExit(ThrowingConsumer<? super Exit<@Nullable Void>> finalizer) throws Exception {
        Check.notNull(finalizer, "finalizer");
        Exit<@Nullable Void> exit;
        synchronized (this) {
            exit = closedWith;
            if (exit == null) {
                if (last == null) {
                    reportClosed = opener.resourceOpened();
                }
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
        Check.notNull(action, "action");
        Hook hook = new Hook(() -> {
            if (!(toBeFinished && opener.dismissal().isGentle())) {
                action.run();
            }
        });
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
        run.enclosing = enclosing;
        awaitLeases(run.fiber);
        run.drop(this::release);
    }

    synchronized void leaseOpened() {
        leases++;
    }

    synchronized void leaseReleased() {
        if (--leases == 0 && leasesReleased != null) {
            leasesReleased.fire(true);
        }
    }

    private void awaitLeases(Fiber fiber) {
        if (leases == 0) {
            return;
        }
        Signal<Boolean> released;
        synchronized (this) {
            if (leases == 0) {
                return;
            }
            released = new Signal<>(fiber);
            leasesReleased = released;
        }
        fiber.waitMasked(released::await);
    }

    /// Runs the finalizers. Returns `failure`, combined with whatever they threw.
    @Nullable
    Throwable release(Fiber fiber, @Nullable Throwable failure) {
        synchronized (this) {
            closedWith = Failures.exit(failure);
        }
        return fiber.<@Nullable Throwable, RuntimeException>masked(() -> {
            Throwable outcome = failure;
            for (int i = hooks.size() - 1; i >= 0; i--) {
                Hook hook = hooks.get(i);
                opener.forget(hook);
                if (failure instanceof Cancellation) {
                    hook.run();
                }
                outcome = hook.disarm(outcome);
            }
            for (Finalizer finalizer = last; finalizer != null; finalizer = finalizer.earlier) {
                try {
                    finalizer.action.accept(Failures.exit(outcome));
                } catch (Throwable thrown) {
                    fiber.notice(thrown);
                    outcome = Failures.combine(outcome, thrown);
                }
                fiber.setInterruptAside();
            }
            if (reportClosed != null) {
                reportClosed.run();
            }
            return outcome;
        });
    }
}
