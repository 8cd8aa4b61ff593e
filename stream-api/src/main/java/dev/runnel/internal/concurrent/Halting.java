package dev.runnel.internal.concurrent;

import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.internal.executor.Detached;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Executor;
import dev.runnel.runtime.internal.executor.Fork;
import dev.runnel.runtime.internal.executor.LooseEnds;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Ends a stream between two elements, once a signal has fired.
public final class Halting<A> extends EndingStep<A, A> {
    private final StopSignal halt;
    private final @Nullable StopSignal forUpstream;
    private volatile @Nullable Throwable failure;

    Halting(StopSignal halt, @Nullable StopSignal forUpstream) {
        this.halt = halt;
        this.forUpstream = forUpstream;
    }

    /// Starts something that fires a signal, for as long as the stream that is being opened runs.
    @FunctionalInterface
    public interface Trigger {
        /// If it fails, it gives its failure to `onFailure` before it fires.
        void start(Executor run, Step<?, ?> next, StopSignal signal, Consumer<Throwable> onFailure);
    }

    public static Trigger when(Node<?> signal) {
        return (run, next, fired, onFailure) ->
                new Watcher(next, fired, onFailure).startAlongside(run, Node.widen(signal));
    }

    public static Trigger after(long nanos) {
        return (run, _, fired, _) -> run.onClose(run.fiber().schedule(nanos, fired::fire));
    }

    /// Upstream's open-ended sources end too, or a quiet one would keep the stream waiting for its next element.
    public static <A> Node<A> halt(Node<A> upstream, Trigger trigger) {
        return Nodes.within((run, next) -> {
            LooseEnds.report(next, LooseEnd.HALT);
            StopSignal forUpstream = new StopSignal();
            Halting<A> step = new Halting<>(new StopSignal(), forUpstream);
            step.halt.onFire(forUpstream::fire);
            StopSignal outer = next.stopSignal();
            if (outer != null) {
                run.onClose(outer.onFire(forUpstream::fire));
            }
            return step.after(upstream, trigger, run, next);
        });
    }

    public static <A> Node<A> interrupt(Node<A> upstream, Trigger trigger) {
        return Nodes.within((run, next) -> {
            Halting<A> step = new Halting<>(new StopSignal(), null);
            return step.after(Detached.until(step.halt, () -> step.failure, upstream), trigger, run, next);
        });
    }

    private Node<A> after(Node<A> upstream, Trigger trigger, Executor executor, Step<A, ?> downstream) {
        trigger.start(executor, downstream, halt, cause -> failure = cause);
        return upstream.via(Stage.<A, A>of(() -> this));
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
        Throwable cause = failure;
        if (cause != null) {
            thenWrite(Nodes.fail(cause));
        }
    }

    /// Runs a stream on a fork, and fires at its first element or its ending.
    private static final class Watcher extends Fork<Object> {
        private final StopSignal fired;
        private final Consumer<Throwable> onFailure;

        Watcher(Step<?, ?> served, StopSignal fired, Consumer<Throwable> onFailure) {
            super(served);
            this.fired = fired;
            this.onFailure = onFailure;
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
            Optional.ofNullable(failure()).ifPresent(onFailure);
            fired.fire();
        }
    }
}
