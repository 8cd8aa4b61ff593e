package dev.runnel.internal.concurrent;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingFunction;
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

/// Queues and hubs as sources. A graceful stop ends them, or else the stream that feeds them.
public final class PushSources {
    private PushSources() {}

    /// It takes one element at a time, so whatever is not asked for stays in the queue.
    public static <A> Node<A> fromQueue(StreamQueue<A> queue) {
        Node<A> taking = taking(Queues.bufferOf(queue)::pollElement, stop -> {
            AtomicReference<Take<A>> taken = new AtomicReference<>(new Take.End<>());
            Fiber.current().until(stop, () -> taken.set(queue.take()));
            return Objects.requireNonNull(taken.get());
        });
        return Queues.bufferOf(queue).isFedByAStream() ? Stopping.unstoppable(taking) : taking;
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
            Stopping.onStop(next, scope, queue::end);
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
}
