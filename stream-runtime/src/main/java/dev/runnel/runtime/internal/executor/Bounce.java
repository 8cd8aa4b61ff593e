package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;

/// Cuts a long chain of steps: elements go on from the executor, on a fresh Java stack.
final class Bounce<A> extends Step<A, A> {
    static <A> Step<A, A> before(Step<A, ?> next, Executor run) {
        Bounce<A> bounce = new Bounce<>();
        bounce.attach(run, next);
        bounce.depth = 0;
        return bounce;
    }

    @Override
    public boolean accept(A element) {
        run.deferOpening(Nodes.single(element), next);
        return false;
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        return next.pauseAt(chunk, from);
    }
}
