package dev.runnel.internal.concurrent;

import dev.runnel.runtime.internal.executor.Detached;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Executor;
import dev.runnel.runtime.internal.executor.Fork;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Ends a stream between two elements, once a signal has fired.
public final class Halting<A> extends EndingStep<A, A> {
    private final StopSignal halt;
    private final @Nullable StopSignal forUpstream;
    private final Supplier<@Nullable Throwable> failure;

    private Halting(StopSignal halt, @Nullable StopSignal forUpstream, Supplier<@Nullable Throwable> failure) {
        this.halt = halt;
        this.forUpstream = forUpstream;
        this.failure = failure;
    }

    public static <A> Node<A> stoppable(Node<A> upstream) {
        return Nodes.within((_, next) -> {
            StopSignal stop = next.stopSignal();
            return stop == null ? upstream : upstream.via(Stage.<A, A>of(() -> new Halting<>(stop, null, () -> null)));
        });
    }

    /// Upstream's open-ended sources end too, or a quiet one would keep the stream waiting for its next element.
    public static <A> Node<A> haltWhen(Node<A> upstream, Node<?> signal) {
        return Nodes.within((run, next) -> {
            Trigger trigger = Trigger.start(signal, run, next);
            StopSignal forUpstream = new StopSignal();
            trigger.fired.onFire(forUpstream::fire);
            StopSignal outer = next.stopSignal();
            if (outer != null) {
                run.onClose(outer.onFire(forUpstream::fire));
            }
            return upstream.via(Stage.<A, A>of(() -> new Halting<>(trigger.fired, forUpstream, () -> trigger.cause)));
        });
    }

    public static <A> Node<A> interruptWhen(Node<A> upstream, Node<?> signal) {
        return Nodes.within((run, next) -> {
            Trigger trigger = Trigger.start(signal, run, next);
            return Detached.until(trigger.fired, upstream)
                    .via(Stage.<A, A>of(() -> new Halting<>(trigger.fired, null, () -> trigger.cause)));
        });
    }

    @Override
    protected @Nullable StopSignal ownStopSignal() {
        return forUpstream;
    }

    @Override
    protected boolean start() throws Exception {
        return super.start() && (!halt.isFired() || pause());
    }

    @Override
    public boolean accept(A element) {
        return (next.accept(element) && !halt.isFired()) || pause();
    }

    @Override
    protected void carryOn() {
        if (halt.isFired()) {
            end(null);
            stop(null);
        }
    }

    @Override
    protected void end(@Nullable Object done) {
        Throwable cause = failure.get();
        if (cause != null) {
            thenWrite(Nodes.fail(cause));
        }
    }

    /// Runs a stream on a fork, and fires at its first element or its ending.
    private static final class Trigger extends Fork<Object> {
        final StopSignal fired = new StopSignal();

        volatile @Nullable Throwable cause;

        private Trigger(Step<?, ?> served) {
            super(served);
        }

        static Trigger start(Node<?> signal, Executor run, Step<?, ?> served) {
            Trigger trigger = new Trigger(served);
            trigger.startAlongside(run, Node.widen(signal));
            return trigger;
        }

        /// If a graceful stop ended the signal, it would cut off what is still draining.
        @Override
        protected @Nullable StopSignal ownStopSignal() {
            return null;
        }

        @Override
        public boolean accept(Object element) {
            fired.fire();
            return stop(null);
        }

        @Override
        protected void ended() {
            cause = failure();
            fired.fire();
        }
    }
}
