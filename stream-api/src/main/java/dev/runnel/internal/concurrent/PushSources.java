package dev.runnel.internal.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Emitter;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Failures;
import dev.runnel.runtime.internal.executor.ForkedRun;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Queues;
import dev.runnel.runtime.internal.executor.Receiver;
import dev.runnel.runtime.internal.executor.Source;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Sources that others put elements into. All are open-ended: a graceful stop ends them.
public final class PushSources {
    private PushSources() {}

    /// `register` runs on a fork, so that it may emit more than the buffer holds before it returns.
    public static <A> Node<A> async(
            BufferStrategy strategy, ThrowingFunction<? super Emitter<A>, ? extends ThrowingRunnable> register) {
        return Receiver.fromCrew("async", strategy, crew -> {
            BufferEmitter<A> emitter = new BufferEmitter<>(crew.buffer());
            crew.onCancel(crew.buffer()::shut);
            Node<A> subscription = Nodes.scoped(scope -> {
                Halting.onStop(crew.served(), scope, emitter::end);
                ThrowingRunnable unsubscribe =
                        Check.notNull(register.apply(emitter), "the action that unsubscribes from async");
                scope.onExit(_ -> unsubscribe.run());
                return emitter.ending();
            });
            crew.spawn(subscription, crew.newWriter());
        });
    }

    /// It takes one element at a time, so whatever is not asked for stays in the queue.
    public static <A> Node<A> fromQueue(StreamQueue<A> queue) {
        Node<A> taking = taking(Queues.bufferOf(queue)::pollElement, stop -> {
            AtomicReference<Take<A>> taken = new AtomicReference<>(new Take.End<>());
            Fiber.current().until(stop, () -> taken.set(queue.take()));
            return Objects.requireNonNull(taken.get());
        });
        return Queues.bufferOf(queue).isFedByAStream() ? Halting.unstoppable(taking) : taking;
    }

    public static <A> Node<A> fromBlockingQueue(BlockingQueue<? extends A> queue) {
        return taking(queue::poll, stop -> stop == null ? one(queue.take()) : takeOnFork(queue, stop));
    }

    private static <A> Node<A> taking(
            Supplier<@Nullable A> poll, ThrowingFunction<@Nullable StopSignal, Take<A>> take) {
        return Nodes.within((_, next) -> {
            StopSignal stop = next.stopSignal();
            return Nodes.source(() -> new Taking<>(poll, stop, take));
        });
    }

    /// Only an interrupt ends a wait on a JDK queue, and a graceful stop must not interrupt the run's own thread.
    private static <A> Take<A> takeOnFork(BlockingQueue<? extends A> queue, StopSignal stop)
            throws InterruptedException {
        ForkedRun<A> taker = new ForkedRun<>(Nodes.suspend(() -> Nodes.succeed(queue.take())));
        Runnable stopListening = stop.onFire(taker::requestCancel);
        try {
            taker.await();
        } catch (InterruptedException e) {
            if (!(taker.cancel() instanceof Exit.Success)) {
                throw e;
            }
            Thread.currentThread().interrupt();
        } finally {
            stopListening.run();
        }
        return switch (taker.cancel()) {
            case Exit.Success<A> taken -> one(taken.value());
            case Exit.Failure<A> failed -> throw Failures.rethrow(failed.cause());
            case Exit.Cancelled<A> _ -> new Take.End<>();
        };
    }

    public static <A> Node<A> fromHub(Hub<A> hub) {
        return subscribed("fromHub", (_, _) -> hub.subscribe());
    }

    /// Reads a queue of its own to the end. A graceful stop ends the queue, so what is in it still arrives.
    static <A> Node<A> subscribed(String operator, ThrowingBiFunction<Step<?, ?>, Scope, StreamQueue<A>> subscribe) {
        return Nodes.within((_, next) -> Nodes.scoped(scope -> {
            StreamQueue<A> queue = subscribe.apply(next, scope);
            scope.onExit(_ -> queue.end());
            Halting.onStop(next, scope, queue::end);
            return Receiver.fromBuffer(operator, Queues.bufferOf(queue));
        }));
    }

    private static <A> Take<A> one(A element) {
        return new Take.Elements<>(Chunk.of(element));
    }

    private static final class Taking<A> extends Source<A> {
        private final Supplier<@Nullable A> poll;
        private final @Nullable StopSignal stop;
        private final ThrowingFunction<@Nullable StopSignal, Take<A>> take;
        private boolean idleAnnounced;

        Taking(
                Supplier<@Nullable A> poll,
                @Nullable StopSignal stop,
                ThrowingFunction<@Nullable StopSignal, Take<A>> take) {
            this.poll = poll;
            this.stop = stop;
            this.take = take;
        }

        @Override
        protected void produce() throws Exception {
            for (boolean wanted = true; wanted && !run.halted(); ) {
                if (stop != null && stop.isFired()) {
                    return;
                }
                A element = poll.get();
                if (element == null && idleAnnounced) {
                    element = await();
                    if (element == null) {
                        return;
                    }
                }
                idleAnnounced = element == null;
                // It skips the check for cancellation: once taken from a queue, an element must not be lost.
                wanted = element == null ? next.announceIdle() : next.accept(element);
            }
            pause();
        }

        /// Returns null after the ending.
        private @Nullable A await() throws Exception {
            Take<A> taken = take.apply(stop);
            if (taken instanceof Take.Failure<A>(var cause)) {
                run.fail(cause);
            }
            return taken instanceof Take.Elements<A>(var one) ? one.getFirst() : null;
        }
    }

    /// It is *open*, then *over*; the first ending wins the race to set `outcome`.
    private static final class BufferEmitter<A> implements Emitter<A> {
        private final Buffer<A> buffer;
        private final StopSignal over = new StopSignal();
        private final AtomicReference<@Nullable Node<A>> outcome = new AtomicReference<>();

        BufferEmitter(Buffer<A> buffer) {
            this.buffer = buffer;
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

        Node<A> ending() throws InterruptedException {
            Fiber fiber = Fiber.current();
            fiber.until(over, fiber::parkForever);
            return Objects.requireNonNull(outcome.get());
        }
    }
}
