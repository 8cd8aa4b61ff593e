package dev.runnel.internal.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.LooseEnds;
import dev.runnel.runtime.internal.executor.Member;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Receiver;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/// A function called by [Workers], whose results are delivered as they come. A place in the window comes back when the
/// consumer has handled its result. The consumer takes only a part of the window at a time, so that the rest keeps the
/// workers busy meanwhile.
public class ParallelMap<A, B> extends Workers<A, B> {
    private final ThrowingFunction<? super A, ? extends B> function;

    ParallelMap(Crew<B> crew, int limit, long window, ThrowingFunction<? super A, ? extends B> function) {
        super(crew, limit, window);
        this.function = function;
        crew.handleInBatches(Math.clamp(Math.min(window / 2, window - limit), 1, Integer.MAX_VALUE), this::makeRoom);
        crew.showCalls(Math.clamp(window, 1, Integer.MAX_VALUE), this::busy);
    }

    public static <A, B> Node<B> unordered(
            Node<A> upstream, int limit, ThrowingFunction<? super A, ? extends B> function) {
        return LooseEnds.announcing(
                LooseEnd.OVERTAKING,
                node(upstream, "mapParUnordered", crew -> new ParallelMap<>(crew, limit, 2L * limit, function)));
    }

    public static <A> Node<Boolean> forEach(Node<A> upstream, int limit, ThrowingConsumer<? super A> action) {
        return unordered(upstream, limit, element -> {
            action.accept(element);
            return true;
        });
    }

    public static <A, B> Node<B> ordered(
            Node<A> upstream, int limit, long window, ThrowingFunction<? super A, ? extends B> function) {
        return node(upstream, "mapPar", crew -> new OrderedMap<>(crew, limit, window, function));
    }

    public static <A, B> Node<B> byKey(
            Node<A> upstream,
            int limit,
            ThrowingFunction<? super A, ?> key,
            ThrowingFunction<? super A, ? extends B> function) {
        return KeyedMap.node(upstream, limit, key, function);
    }

    static <A, B> Node<B> node(Node<A> upstream, String operator, Function<Crew<B>, ParallelMap<A, B>> workers) {
        return Receiver.fromCrew(
                operator,
                BufferStrategy.unbounded(),
                crew -> workers.apply(crew).start(upstream));
    }

    @Override
    final Consumer<Task<A, B>> job(Member member) {
        return task -> {
            try {
                if (member.fiber().mustStop()) {
                    throw new InterruptedException();
                }
                task.result = Check.produced(function.apply(task.input), crew.operator());
            } catch (Throwable thrown) {
                if (member.judge(thrown) instanceof Exit.Failure<?> failure) {
                    Optional.ofNullable(task.claim).ifPresent(claim -> claim.spoil(failure.cause()));
                    failed(task, failure.cause());
                }
            }
        };
    }

    /// Called outside the lock, before the task is finished.
    void failed(Task<A, B> task, Throwable cause) {
        crew.fail(cause);
    }

    @Override
    void upstreamFailed(Throwable cause) {
        crew.atEnd(null, cause);
    }

    @Override
    void finished(Task<A, B> task) {
        deliver(task, task.result);
    }
}
