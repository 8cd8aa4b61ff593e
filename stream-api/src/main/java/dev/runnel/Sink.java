package dev.runnel;

import dev.runnel.internal.Chunking;
import dev.runnel.internal.CollectingSinks;
import dev.runnel.internal.CombinedSinks;
import dev.runnel.internal.FoldingSinks;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.SinkOperator;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.function.ThrowingToLongFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.DoneValues;
import dev.runnel.runtime.internal.executor.Leftovers;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.OperatorStep;
import dev.runnel.runtime.internal.executor.Pipes;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/// A description of how to consume elements and end with `R`. A sink reads no more than it needs, and never takes a
/// failure for the end. It is a [Channel] that reads chunks and writes its *leftovers*: elements that it read and did
/// not consume, which the next sink reads first.
public final class Sink<A, R extends @Nullable Object> {
    final Node<A> node;

    Sink(Node<A> node) {
        this.node = node;
    }

    /// A sink that runs a new operator from `factory` in each run.
    public static <A, R extends @Nullable Object> Sink<A, R> of(Callable<? extends SinkOperator<A, R>> factory) {
        return new Sink<>(OperatorStep.<A, A>stage(Check.notNull(factory, "factory"), "Sink.of"));
    }

    /// The sink that `channel` is. If the stream fails, the channel is closed without seeing the failure.
    public static <A, R extends @Nullable Object> Sink<A, R> fromChannel(Channel<Chunk<A>, Chunk<A>, R> channel) {
        return new Sink<>(Pipes.shielded(Chunking.onElements(Check.notNull(channel, "channel").node)));
    }

    /// Makes the sink anew in each run, in a scope that closes when the sink does.
    public static <A, R extends @Nullable Object> Sink<A, R> unwrapScoped(
            ThrowingFunction<? super Scope, ? extends Sink<? super A, R>> factory) {
        Check.notNull(factory, "factory");
        return new Sink<>(Nodes.scoped(scope -> Sink.<A>nodeOf(factory.apply(scope), "unwrapScoped")));
    }

    /// Reads nothing, and ends with `result`.
    public static <A, R extends @Nullable Object> Sink<A, R> succeed(R result) {
        return new Sink<>(Nodes.succeed(result));
    }

    /// Reads nothing, and fails with `failure`.
    public static <A, R extends @Nullable Object> Sink<A, R> fail(Throwable failure) {
        return new Sink<>(Nodes.fail(Check.notNull(failure, "failure")));
    }

    /// Collects every element.
    public static <A> Sink<A, Chunk<A>> collectAll() {
        return new Sink<>(CollectingSinks.<A>collectAll());
    }

    /// Collects the first `count` elements, or all if there are fewer.
    public static <A> Sink<A, Chunk<A>> collectAllN(int count) {
        return new Sink<>(CollectingSinks.<A>collectAllN(Check.notNegative(count, "count")));
    }

    /// Collects elements while `predicate` holds. The first for which it does not is left over.
    public static <A> Sink<A, Chunk<A>> collectAllWhile(ThrowingPredicate<? super A> predicate) {
        return new Sink<>(CollectingSinks.<A>collectAllWhile(Check.notNull(predicate, "predicate")));
    }

    /// The same as [#collectAllN], named to go with [#drop].
    public static <A> Sink<A, Chunk<A>> take(int count) {
        return collectAllN(count);
    }

    /// Consumes the first `count` elements.
    public static <A> Sink<A, @Nullable Void> drop(long count) {
        return new Sink<>(CollectingSinks.<A>drop(Check.notNegative(count, "count")));
    }

    /// Consumes every element.
    public static <A> Sink<A, @Nullable Void> drain() {
        return drop(Long.MAX_VALUE);
    }

    /// The first element, if there is one.
    public static <A> Sink<A, Optional<A>> head() {
        return new Sink<>(CollectingSinks.<A>head());
    }

    /// The last element, if there is one.
    public static <A> Sink<A, Optional<A>> last() {
        return new Sink<>(CollectingSinks.<A>last());
    }

    /// The number of elements.
    public static <A> Sink<A, Long> count() {
        return new Sink<>(CollectingSinks.<A>count());
    }

    /// The sum of `value` over the elements. It fails with [ArithmeticException] rather than overflow.
    public static <A> Sink<A, Long> sum(ThrowingToLongFunction<? super A> value) {
        return new Sink<>(FoldingSinks.<A>sum(Check.notNull(value, "value")));
    }

    /// Folds every element into a state. All runs start from the same `zero`, so for a mutable state use
    /// [#fromCollector].
    public static <A, S extends @Nullable Object> Sink<A, S> fold(
            S zero, ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return foldUntil(zero, Long.MAX_VALUE, function);
    }

    /// As [#fold], but reads only while `condition` holds for the state.
    public static <A, S extends @Nullable Object> Sink<A, S> foldWhile(
            S zero,
            ThrowingPredicate<? super S> condition,
            ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return new Sink<>(FoldingSinks.<A, S>fold(
                zero, Long.MAX_VALUE, Check.notNull(condition, "condition"), Check.notNull(function, "function")));
    }

    /// As [#fold], for the first `count` elements.
    public static <A, S extends @Nullable Object> Sink<A, S> foldUntil(
            S zero, long count, ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return new Sink<>(FoldingSinks.<A, S>fold(
                zero, Check.notNegative(count, "count"), null, Check.notNull(function, "function")));
    }

    /// As [#fold], until an element would bring the total weight above `maxWeight`; that one is left over. A first
    /// element that is too heavy is folded alone.
    public static <A, S extends @Nullable Object> Sink<A, S> foldWeighted(
            S zero,
            long maxWeight,
            ThrowingToLongFunction<? super A> weight,
            ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return new Sink<>(FoldingSinks.<A, S>foldWeighted(
                zero,
                Check.positive(maxWeight, "maxWeight"),
                Check.notNull(weight, "weight"),
                Check.notNull(function, "function")));
    }

    /// Gives each element to `action`.
    public static <A> Sink<A, @Nullable Void> forEach(ThrowingConsumer<? super A> action) {
        return new Sink<>(FoldingSinks.<A>forEach(Check.notNull(action, "action")));
    }

    /// Collects every element with a JDK collector.
    public static <A, R extends @Nullable Object> Sink<A, R> fromCollector(Collector<? super A, ?, R> collector) {
        return new Sink<>(FoldingSinks.<A>fromCollector(Check.notNull(collector, "collector")));
    }

    /// Transforms the result.
    public <S extends @Nullable Object> Sink<A, S> map(ThrowingFunction<? super R, ? extends S> function) {
        return new Sink<>(node.via(DoneValues.map(Check.notNull(function, "function"))));
    }

    /// Transforms each element before this sink reads it. If the last element read is left over unchanged, it comes
    /// back as the original. Any other leftover cannot, and fails the sink that reads it.
    public <B> Sink<B, R> mapInput(ThrowingFunction<? super B, ? extends A> function) {
        return new Sink<>(CombinedSinks.<B, A>mapInput(node, Check.notNull(function, "function")));
    }

    /// Goes on with the sink that `function` makes of the result. It reads this sink's leftovers first.
    public <S extends @Nullable Object> Sink<A, S> flatMap(
            ThrowingFunction<? super R, ? extends Sink<? super A, S>> function) {
        Check.notNull(function, "function");
        return new Sink<>(Leftovers.<A, R>sequence(node, result -> Sink.<A>nodeOf(function.apply(result), "flatMap")));
    }

    /// Gives each element to this sink and then to `other`, in one pass, until both have their results. What
    /// neither has consumed is left over.
    public <S extends @Nullable Object> Sink<A, Pair<R, S>> zip(Sink<? super A, S> other) {
        return new Sink<>(CombinedSinks.zip(node, Sink.<A>nodeOf(Check.notNull(other, "other"), "zip")));
    }

    /// The channel that this sink is.
    public Channel<Chunk<A>, Chunk<A>, R> toChannel() {
        return new Channel<>(CombinedSinks.toChannel(node));
    }

    static <A> Node<A> nodeOf(@Nullable Sink<? super A, ?> sink, String operator) {
        return Leftovers.narrow(Check.produced(sink, operator).node);
    }
}
