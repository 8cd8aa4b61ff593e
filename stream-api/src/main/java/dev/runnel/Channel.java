package dev.runnel;

import dev.runnel.internal.CollectingSinks;
import dev.runnel.internal.Mapping;
import dev.runnel.internal.Resources;
import dev.runnel.internal.concurrent.FlatMerging;
import dev.runnel.internal.concurrent.Merging;
import dev.runnel.internal.concurrent.SharedInput;
import dev.runnel.option.Concurrency;
import dev.runnel.option.MergeDecision;
import dev.runnel.option.MergeStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Input;
import dev.runnel.runtime.Output;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Body;
import dev.runnel.runtime.internal.executor.DoneValues;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Pipes;
import dev.runnel.runtime.internal.executor.Runs;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// A description of something that reads `In`, writes `Out`, and ends with `Done` or an exception. [Stream], [Sink] and
/// [Pipeline] are channels of chunks. A channel is immutable, and can be run any number of times, also at once.
public final class Channel<In, Out, Done extends @Nullable Object> {
    final Node<Out> node;

    Channel(Node<Out> node) {
        this.node = node;
    }

    /// A channel as blocking code: `body` reads, writes, and returns the done value. It runs on the consumer's
    /// thread, unless the consumer has to pull it (as `zip` and iterators do); then it gets a virtual thread.
    public static <In, Out, Done extends @Nullable Object> Channel<In, Out, Done> of(
            ThrowingBiFunction<Input<In>, Output<Out>, Done> body) {
        return new Channel<>(new Body<>(Check.notNull(body, "body"), body));
    }

    /// Writes `value`.
    public static <In, Out> Channel<In, Out, @Nullable Void> write(Out value) {
        return new Channel<>(Nodes.single(Check.notNull(value, "value")));
    }

    /// Reads once, and ends with what it read, or with nothing at the end of the input.
    public static <In, Out> Channel<In, Out, Optional<In>> read() {
        return new Channel<>(CollectingSinks.<Out>head());
    }

    /// Ends with `done`.
    public static <In, Out, Done extends @Nullable Object> Channel<In, Out, Done> succeed(Done done) {
        return new Channel<>(Nodes.succeed(done));
    }

    /// Fails with `failure`.
    public static <In, Out, Done extends @Nullable Object> Channel<In, Out, Done> fail(Throwable failure) {
        return new Channel<>(Nodes.fail(Check.notNull(failure, "failure")));
    }

    /// Makes the channel anew each time it starts.
    public static <In, Out, Done extends @Nullable Object> Channel<In, Out, Done> suspend(
            Callable<Channel<In, Out, Done>> factory) {
        Check.notNull(factory, "factory");
        return new Channel<>(Nodes.suspend(() -> nodeOf(factory.call(), "suspend")));
    }

    /// Writes a resource, and releases it once it has been handled downstream.
    public static <In, Out> Channel<In, Out, @Nullable Void> acquireReleaseOut(
            Callable<? extends Out> acquire, ThrowingConsumer<? super Out> release) {
        return new Channel<>(Resources.acquireRelease(
                Check.notNull(acquire, "acquire"), Check.notNull(release, "release"), "acquireReleaseOut"));
    }

    /// Transforms each value written.
    public <B> Channel<In, B, Done> mapOut(ThrowingFunction<? super Out, ? extends B> function) {
        return new Channel<>(node.via(Mapping.<Out, B>map(Check.notNull(function, "function"), "mapOut")));
    }

    /// Transforms the done value.
    public <D extends @Nullable Object> Channel<In, Out, D> map(ThrowingFunction<? super Done, ? extends D> function) {
        return new Channel<>(node.via(DoneValues.map(Check.notNull(function, "function"))));
    }

    /// Goes on with the channel that `function` makes of the done value. That reads what this one has not.
    public <D extends @Nullable Object> Channel<In, Out, D> flatMap(
            ThrowingFunction<? super Done, ? extends Channel<? super In, ? extends Out, D>> function) {
        Check.notNull(function, "function");
        return new Channel<>(node.<Done>andThen(done -> nodeOf(function.apply(done), "flatMap")));
    }

    /// Replaces each value written with the output of a channel, one after another, and ends as this one does.
    public <B> Channel<In, B, Done> concatMap(
            ThrowingFunction<? super Out, ? extends Channel<? super In, ? extends B, ?>> function) {
        return new Channel<>(Pipes.sharingInput(node.<Channel<? super In, ? extends B, ?>, B>flatMap(
                Check.notNull(function, "function"), inner -> DoneValues.dropped(inner.node), "concatMap")));
    }

    /// Gives this channel's output to `downstream`, which also gets its failure and may recover from it.
    public <B, D extends @Nullable Object> Channel<In, B, D> pipeTo(Channel<? super Out, B, D> downstream) {
        return new Channel<>(node.pipeTo(Check.notNull(downstream, "downstream").node));
    }

    /// As [#pipeTo], but a failure of this channel closes `downstream` and fails the whole.
    public <B, D extends @Nullable Object> Channel<In, B, D> pipeToOrFail(Channel<? super Out, B, D> downstream) {
        return new Channel<>(node.pipeTo(Pipes.shielded(Check.notNull(downstream, "downstream").node)));
    }

    /// Runs both channels at once, each on a fork, and writes their output as it comes. They compete for the input.
    /// When the first ends, `onThisExit` or `onOtherExit` decides what happens, on that channel's thread.
    public <D2 extends @Nullable Object, R extends @Nullable Object> Channel<In, Out, R> mergeWith(
            Channel<? super In, ? extends Out, D2> other,
            ThrowingFunction<? super Exit<Done>, MergeDecision<D2, R>> onThisExit,
            ThrowingFunction<? super Exit<D2>, MergeDecision<Done, R>> onOtherExit) {
        Node<Out> right = Node.widen(Check.notNull(other, "other").node);
        Check.notNull(onThisExit, "onThisExit");
        Check.notNull(onOtherExit, "onOtherExit");
        return new Channel<>(SharedInput.<In, Out>of(input -> Merging.mergeWith(
                input.pipeTo(node),
                input.pipeTo(right),
                (side, exit) -> side == 0
                        ? onThisExit.apply(DoneValues.<Exit<Done>>cast(exit))
                        : onOtherExit.apply(DoneValues.<Exit<D2>>cast(exit)))));
    }

    /// Replaces each value written with a channel, and runs up to `limit` of those at once, each on a fork. All
    /// compete for the input. Done values are dropped, and any failure cancels the rest.
    public <B> Channel<In, B, @Nullable Void> mergeMap(
            ThrowingFunction<? super Out, ? extends Channel<? super In, ? extends B, ?>> function,
            int limit,
            MergeStrategy strategy) {
        Check.notNull(function, "function");
        Check.positive(limit, "limit");
        Check.notNull(strategy, "strategy");
        return new Channel<>(SharedInput.<In, B>of(input -> FlatMerging.<Out, B>merge(
                "mergeMap",
                input.pipeTo(node),
                value -> input.pipeTo(Channel.<B>nodeOf(function.apply(value), "mergeMap")),
                limit,
                strategy,
                Concurrency.DEFAULT_BUFFER_SIZE)));
    }

    /// [#mergeMap] for a channel that writes channels.
    public static <In, Out> Channel<In, Out, @Nullable Void> mergeAll(
            Channel<In, ? extends Channel<? super In, ? extends Out, ?>, ?> channels,
            int limit,
            MergeStrategy strategy) {
        return Check.notNull(channels, "channels").mergeMap(inner -> inner, limit, strategy);
    }

    /// After an exception, goes on with the channel that `handler` makes of it. It never sees cancellation or an
    /// [Error].
    public Channel<In, Out, Done> catchAll(
            ThrowingFunction<? super Exception, ? extends Channel<? super In, ? extends Out, Done>> handler) {
        Check.notNull(handler, "handler");
        return new Channel<>(node.recover(failure -> nodeOf(handler.apply(failure), "catchAll")));
    }

    /// Runs `finalizer` however this channel ends.
    public Channel<In, Out, Done> ensuring(ThrowingRunnable finalizer) {
        Check.notNull(finalizer, "finalizer");
        return new Channel<>(Resources.onExit(node, _ -> finalizer.run()));
    }

    /// Runs a channel that writes nothing, with no input. If it does write, the run fails.
    public Done run() {
        return mapOut(_ -> {
                    throw new IllegalStateException(
                            "run() would lose the channel's output; use runCollect or runDrain");
                })
                .runDrain();
    }

    /// Runs this channel with no input, and drops what it writes.
    public Done runDrain() {
        return Runs.run(node, RuntimeException.class);
    }

    /// Runs this channel with no input, and returns what it wrote with its done value.
    public Pair<Chunk<Out>, Done> runCollect() {
        return Runs.run(node.via(CollectingSinks.<Out>collectWithDone()), RuntimeException.class);
    }

    private static <Out> Node<Out> nodeOf(@Nullable Channel<?, ? extends Out, ?> channel, String operator) {
        return Node.widen(Check.produced(channel, operator).node);
    }
}
