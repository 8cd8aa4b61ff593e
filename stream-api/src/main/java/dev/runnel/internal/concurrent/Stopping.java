package dev.runnel.internal.concurrent;

import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.executor.Failures;
import dev.runnel.runtime.internal.executor.Hook;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.PassingStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.fiber.StopSignal;

/// Which sources a graceful stop reaches, and what it does there.
public final class Stopping {
    private Stopping() {}

    public static <A> Node<A> stoppable(Node<A> upstream) {
        Node<A> draining = upstream.openEnded();
        return draining != null
                ? draining
                : Nodes.within((_, next) -> {
                    StopSignal stop = next.stopSignal();
                    return stop == null ? upstream : upstream.via(Stage.<A, A>of(() -> new Halting<>(stop, null)));
                });
    }

    public static <A> Node<A> stopWith(Node<A> upstream, ThrowingRunnable action) {
        return Nodes.within((_, next) -> Nodes.scoped(scope -> {
            Hook stopping = new Hook(action);
            scope.onExit(_ -> {
                Throwable thrown = stopping.disarm(null);
                if (thrown != null) {
                    throw Failures.rethrow(thrown);
                }
            });
            onStop(next, scope, stopping);
            return unstoppable(upstream);
        }));
    }

    /// Runs `action` when the open-ended sources that write to `next` are told to end, until `scope` closes.
    public static void onStop(Step<?, ?> next, Scope scope, Runnable action) throws Exception {
        StopSignal stop = next.stopSignal();
        if (stop != null) {
            Runnable stopListening = stop.onFire(action);
            scope.onExit(_ -> stopListening.run());
        }
    }

    /// Keeps a graceful stop from the open-ended sources of `upstream`.
    public static <A> Node<A> unstoppable(Node<A> upstream) {
        return upstream.via(Stage.<A, A>of(() -> new PassingStep<>() {
            private final StopSignal never = new StopSignal();

            @Override
            protected StopSignal ownStopSignal() {
                return never;
            }
        }));
    }
}
