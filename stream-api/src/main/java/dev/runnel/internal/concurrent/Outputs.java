package dev.runnel.internal.concurrent;

import dev.runnel.internal.Chunking;
import dev.runnel.internal.Grouping;
import dev.runnel.internal.Resources;
import dev.runnel.internal.Slicing;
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
import java.util.function.Consumer;

/// Streams that are run into queues and hubs.
public final class Outputs {
    private Outputs() {}

    public static <A> Node<?> intoQueue(Node<A> upstream, StreamQueue<? super A> queue) {
        return telling(inChunks(upstream, queue::offerAll), queue::end, queue::fail);
    }

    public static <A> Node<?> intoHub(Node<A> upstream, Hub<? super A> hub) {
        return telling(inChunks(upstream, hub::publishAll), hub::end, hub::fail);
    }

    private static <A> Node<Chunk<A>> inChunks(Node<A> upstream, ThrowingPredicate<Chunk<A>> write) {
        return upstream.via(Chunking.<A>chunks())
                .<Node<Chunk<A>>, Chunk<A>>flatMap(Outputs::pieces, pieces -> pieces, "chunks")
                .via(Slicing.<Chunk<A>>takeWhile(write));
    }

    /// A write that never waits notices no cancellation, so it must not take long.
    private static <A> Node<Chunk<A>> pieces(Chunk<A> chunk) {
        return chunk.size() <= Chunk.DEFAULT_SIZE
                ? Nodes.single(chunk)
                : Nodes.chunk(chunk).via(Grouping.<A>grouped(Chunk.DEFAULT_SIZE));
    }

    public static <A> Node<StreamQueue<A>> toQueue(Node<A> upstream, BufferStrategy strategy) {
        return Nodes.within((run, next) -> Nodes.lending(scope -> {
            StreamQueue<A> queue = new StreamQueue<>(strategy);
            Queues.bufferOf(queue).markAsFedByAStream();
            ForkedRun<?> feeding = new ForkedRun<>(intoQueue(upstream, queue), next);
            scope.onExit(exit -> feeding.abandon(run, exit));
            feeding.shareLossesWith(run);
            feeding.showUpstreamOf(next, scope);
            Halting.onStop(next, scope, feeding::requestStop);
            return queue;
        }));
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
