package dev.runnel;

import dev.runnel.internal.Chunking;
import dev.runnel.internal.PipedSink;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Input;
import dev.runnel.runtime.Operator;
import dev.runnel.runtime.Output;
import dev.runnel.runtime.function.ThrowingBiConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Body;
import dev.runnel.runtime.internal.executor.DoneValues;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.OperatorStep;
import dev.runnel.runtime.internal.executor.Pipes;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// A reusable transformation from a stream of `A` to a stream of `B`, applied with [Stream#via]. It is a [Channel] from
/// chunks to chunks.
public final class Pipeline<A, B> {
    final Node<B> node;

    private Pipeline(Node<B> node) {
        this.node = node;
    }

    /// A pipeline that runs a new operator from `factory` in each run. It fuses with its neighbours as the built-in
    /// operators do.
    public static <A, B> Pipeline<A, B> of(Callable<? extends Operator<A, B>> factory) {
        return new Pipeline<>(OperatorStep.<A, B>stage(Check.notNull(factory, "factory"), "Pipeline.of"));
    }

    /// A pipeline as blocking code that reads and writes elements: [Channel#of] without chunks or a done value.
    /// `read` returns null at the end, and throws upstream's failure. It runs as the body of [Stream#generate]
    /// does.
    public static <A, B> Pipeline<A, B> generate(ThrowingBiConsumer<? super Input<A>, ? super Output<B>> body) {
        return new Pipeline<>(new Body<A, B>(Check.notNull(body, "body"), (in, out) -> {
            body.accept(in, out);
            return null;
        }));
    }

    /// A pipeline of stream operators: `Pipeline.fromFunction(lines -> lines.drop(1).map(Row::parse))`. Where
    /// its input is no stream that could be run again, as in `tapSink` or `Sink.flatMap`, a `retry` of that fails.
    /// So does giving it to `toQueue`, `share` or another run.
    public static <A, B> Pipeline<A, B> fromFunction(
            ThrowingFunction<? super Stream<A>, ? extends Stream<? extends B>> function) {
        Check.notNull(function, "function");
        return new Pipeline<>(
                Pipes.<A, B>transforming(input -> Stream.nodeOf(function.apply(new Stream<>(input)), "fromFunction")));
    }

    /// The pipeline that `channel` is. The channel gets upstream's failure, and may recover from it.
    public static <A, B> Pipeline<A, B> fromChannel(Channel<Chunk<A>, Chunk<B>, ?> channel) {
        return new Pipeline<>(Chunking.onElements(Check.notNull(channel, "channel").node));
    }

    /// This pipeline, followed by `next`.
    public <C> Pipeline<A, C> andThen(Pipeline<? super B, C> next) {
        return new Pipeline<>(node.pipeTo(Check.notNull(next, "next").node));
    }

    /// This pipeline in front of `sink`, as one sink: to run a stream into it is to run `stream.via(this)` into
    /// `sink`. It cannot give back leftovers. So if it stops early, or handles a failure of its stream,
    /// whatever reads on after it fails.
    public <R extends @Nullable Object> Sink<A, R> into(Sink<? super B, R> sink) {
        return new Sink<>(PipedSink.<A, B>of(node, Sink.<B>nodeOf(Check.notNull(sink, "sink"), "into")));
    }

    /// The channel that this pipeline is.
    public Channel<Chunk<A>, Chunk<B>, @Nullable Void> toChannel() {
        return new Channel<>(DoneValues.dropped(Chunking.onChunks(node)));
    }
}
