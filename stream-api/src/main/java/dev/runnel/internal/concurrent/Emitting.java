package dev.runnel.internal.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Emitter;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Receiver;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// A callback API as an open-ended source. It is *open*, then *over*; the first ending wins the race to set `outcome`.
public final class Emitting<A> implements Emitter<A> {

    private final Buffer<A> buffer;
    private final StopSignal over = new StopSignal();
    private final AtomicReference<@Nullable Node<A>> outcome = new AtomicReference<>();

    private Emitting(Buffer<A> buffer) {
        this.buffer = buffer;
    }

    /// `register` runs on a fork, so that it may emit more than the buffer holds before it returns.
    public static <A> Node<A> node(
            BufferStrategy strategy, ThrowingFunction<? super Emitter<A>, ? extends ThrowingRunnable> register) {
        return Receiver.fromCrew("async", strategy, crew -> {
            Emitting<A> emitter = new Emitting<>(crew.buffer());
            crew.onCancel(crew.buffer()::shut);
            Node<A> subscription = Nodes.scoped(scope -> {
                Stopping.onStop(crew.served(), scope, emitter::end);
                ThrowingRunnable unsubscribe =
                        Check.notNull(register.apply(emitter), "the action that unsubscribes from async");
                scope.onExit(_ -> unsubscribe.run());
                return emitter.ending();
            });
            crew.spawn(subscription, crew.newWriter());
        });
    }

    @Override
    public boolean emit(A element) {
        try {
            return buffer.put(Check.notNull(element, "element"), null, null);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public void fail(Exception failure) {
        endWith(Nodes.fail(Check.notNull(failure, "failure")));
    }

    @Override
    public void end() {
        endWith(Nodes.empty());
    }

    private void endWith(Node<A> ending) {
        outcome.compareAndSet(null, ending);
        buffer.shut();
        over.fire();
    }

    private Node<A> ending() throws InterruptedException {
        Fiber.current().await(over);
        return Objects.requireNonNull(outcome.get());
    }
}
