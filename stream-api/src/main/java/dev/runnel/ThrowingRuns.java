package dev.runnel;

import dev.runnel.internal.concurrent.Outputs;
import dev.runnel.internal.concurrent.ParallelMap;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Runs;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The ways to run a stream, each of which throws a failure of type `X` as it is. See [Stream#throwing].
public final class ThrowingRuns<A, X extends Exception> {
    private final Node<A> node;
    private final Class<X> declared;

    ThrowingRuns(Node<A> node, Class<X> declared) {
        this.node = node;
        this.declared = declared;
    }

    /// See [Stream#run].
    public <R extends @Nullable Object> R run(Sink<? super A, R> sink) throws X {
        return Runs.run(node.pipeTo(Check.notNull(sink, "sink").node), declared);
    }

    /// See [Stream#runCollect].
    public Chunk<A> runCollect() throws X {
        return run(Sink.<A>collectAll());
    }

    /// See [Stream#runForEach].
    public void runForEach(ThrowingConsumer<? super A> action) throws X {
        this.<@Nullable Void>run(Sink.<A>forEach(action));
    }

    /// See [Stream#runFold].
    public <S extends @Nullable Object> S runFold(
            S zero, ThrowingBiFunction<? super S, ? super A, ? extends S> function) throws X {
        return run(Sink.<A, S>fold(zero, function));
    }

    /// See [Stream#runCount].
    public long runCount() throws X {
        return run(Sink.<A>count());
    }

    /// See [Stream#runHead].
    public Optional<A> runHead() throws X {
        return run(Sink.<A>head());
    }

    /// See [Stream#runLast].
    public Optional<A> runLast() throws X {
        return run(Sink.<A>last());
    }

    /// See [Stream#runForEachPar].
    public void runForEachPar(int limit, ThrowingConsumer<? super A> action) throws X {
        Runs.run(
                ParallelMap.<A>forEach(node, Check.positive(limit, "limit"), Check.notNull(action, "action")),
                declared);
    }

    /// See [Stream#runIntoQueue].
    public void runIntoQueue(StreamQueue<? super A> queue) throws X {
        Runs.run(Outputs.<A>intoQueue(node, Check.notNull(queue, "queue")), declared);
    }

    /// See [Stream#runIntoHub].
    public void runIntoHub(Hub<? super A> hub) throws X {
        Runs.run(Outputs.<A>intoHub(node, Check.notNull(hub, "hub")), declared);
    }

    /// See [Stream#runDrain].
    public void runDrain() throws X {
        this.<@Nullable Void>run(Sink.<A>drain());
    }
}
