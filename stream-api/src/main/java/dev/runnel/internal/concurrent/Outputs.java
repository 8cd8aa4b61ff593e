package dev.runnel.internal.concurrent;

import dev.runnel.internal.Resources;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.internal.executor.ForkedRun;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Queues;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/// Streams that are run into queues and hubs.
public final class Outputs {
    private Outputs() {}

    public static <A> Node<?> intoQueue(Node<A> upstream, StreamQueue<? super A> queue) {
        return telling(writing(upstream, queue::offerAll), queue::end, queue::fail);
    }

    public static <A> Node<?> intoHub(Node<A> upstream, Hub<? super A> hub) {
        return telling(writing(upstream, hub::publishAll), hub::end, hub::fail);
    }

    private static <A> Node<A> writing(Node<A> upstream, ThrowingPredicate<Chunk<A>> write) {
        return upstream.via(Stage.<A, A>of(() -> new Step<>() {
            @Override
            public boolean accept(A element) {
                return acceptAll(Chunk.of(element), 0);
            }

            // In pieces, since a write that never waits notices no cancellation.
            @Override
            public boolean acceptAll(Chunk<A> chunk, int from) {
                int until = from + Math.min(Chunk.DEFAULT_SIZE, chunk.size() - from);
                try {
                    return write.test(chunk.subList(from, until))
                            ? (until == chunk.size() || pauseAt(chunk, until))
                            : stop(null);
                } catch (Exception e) {
                    return fail(e);
                }
            }
        }));
    }

    public static <A> Node<StreamQueue<A>> toQueue(Node<A> upstream, BufferStrategy strategy) {
        return Nodes.within((run, next) -> Nodes.lending(scope -> {
            StreamQueue<A> queue = new StreamQueue<>(strategy);
            Queues.bufferOf(queue).markAsFedByAStream();
            AtomicBoolean handled = new AtomicBoolean();
            Consumer<Exception> fail = cause -> queue.fail(handled.get() ? readTooLate() : cause);
            ForkedRun<?> feeding = new ForkedRun<>(telling(writing(upstream, queue::offerAll), queue::end, fail), next);
            scope.onExit(_ -> {
                if (!queue.hasEnded()) {
                    queue.fail(readTooLate()); // the fork was cancelled before it had begun
                }
            });
            scope.onExit(exit -> {
                handled.set(true);
                feeding.abandon(run, exit);
            });
            feeding.shareLossesWith(run);
            feeding.showUpstreamOf(next, scope);
            Stopping.onStop(next, scope, feeding::requestStop);
            return queue;
        }));
    }

    private static Exception readTooLate() {
        return new IllegalStateException("the queue of toQueue was read after it had been handled downstream, when"
                + " nothing fills it any more; read it in a flatMap right after toQueue");
    }

    /// Whatever happens, the readers are told.
    private static <A> Node<A> telling(Node<A> feeding, Runnable end, Consumer<Exception> fail) {
        return Resources.onExit(feeding, exit -> {
            switch (exit) {
                case Exit.Success<?> _ -> end.run();
                case Exit.Failure<?>(Exception cause) -> fail.accept(cause);
                case Exit.Failure<?>(Throwable cause) -> fail.accept(new StreamException(cause));
                case Exit.Cancelled<?> _ -> fail.accept(new StreamInterruptedException(null));
            }
        });
    }
}
