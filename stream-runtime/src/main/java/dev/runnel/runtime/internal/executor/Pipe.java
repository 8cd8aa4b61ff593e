package dev.runnel.runtime.internal.executor;

import org.jspecify.annotations.Nullable;

/// One node's output as another's input.
final class Pipe<B> extends Node<B> {
    private final Node<?> upstream;
    private final Node<B> downstream;

    Pipe(Node<?> upstream, Node<B> downstream) {
        super(upstream.pullsInput || downstream.pullsInput);
        this.upstream = upstream;
        this.downstream = downstream;
    }

    @Override
    @Nullable
    Node<?> open(Executor run, Step<B, ?> next) throws Exception {
        return downstream.openAfter(upstream, run, next);
    }

    @Override
    Node<B> openAfter(Node<?> source, Executor run, Step<B, ?> next) {
        return source.pipeTo(upstream).pipeTo(downstream);
    }

    /// Connects a downstream that may read at several places, or not at all, through an [Inbox]. One of the two gets
    /// an executor of its own: downstream, which is then pushed, unless it blocks to read.
    static <A, B> @Nullable Node<?> connect(Node<A> upstream, Node<B> downstream, Executor run, Step<B, ?> next) {
        if (!downstream.pullsInput) {
            return run.link(upstream, new PushStep<>(downstream), next);
        }
        if (run.outlet instanceof Feed) {
            return Detached.node(upstream.pipeTo(downstream));
        }
        Cursor<A> cursor = Cursor.closedWith(run, upstream, next);
        return run.link(downstream, new ReadingFrom<>(cursor.written), next);
    }
}
