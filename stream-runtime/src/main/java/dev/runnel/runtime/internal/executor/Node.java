package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.function.ThrowingFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The immutable description of a channel that writes `A`: the one value that Channel, Stream, Sink and Pipeline wrap.
/// They know the types of its input and its done value; the kernel does not.
public abstract class Node<A> {
    /// Whether it is known to read its input by blocking, so that input is better pulled than pushed.
    final boolean pullsInput;

    Node() {
        this(false);
    }

    Node(boolean pullsInput) {
        this.pullsInput = pullsInput;
    }

    /// Starts to write to `next`. Returns the node to open in its place, or null when there is none.
    abstract @Nullable Node<?> open(Executor run, Step<A, ?> next) throws Exception;

    /// As [#open], with the output of `upstream` as its input.
    @Nullable
    Node<?> openAfter(Node<?> upstream, Executor run, Step<A, ?> next) throws Exception {
        return Pipe.connect(upstream, this, run, next);
    }

    @SuppressWarnings("unchecked")
    public static <A> Node<A> widen(Node<? extends A> node) {
        return (Node<A>) node;
    }

    public final <B> Node<B> via(Stage<? super A, B> stage) {
        return new Pipe<>(this, stage);
    }

    /// Gives this node's output and ending to `downstream`, as its input.
    public final <B> Node<B> pipeTo(Node<B> downstream) {
        return new Pipe<>(this, downstream);
    }

    /// This node as an open-ended source, which a graceful stop drains, if it has such a form.
    public @Nullable Node<A> openEnded() {
        return null;
    }

    /// Goes on with the node that `rest` makes of the done value.
    public final <D extends @Nullable Object> Node<A> andThen(ThrowingFunction<D, Node<A>> rest) {
        return new Continued<>(this, rest, null);
    }

    /// After a failure, goes on with the node that `handler` makes of it.
    public final Node<A> recover(ThrowingFunction<Exception, Node<A>> handler) {
        return new Continued<A, Object>(this, null, handler);
    }

    public final Node<A> concat(Node<A> rest) {
        return andThen(_ -> rest);
    }

    /// Writes, for each output, the node that `unwrap` finds in the result of `function`. The two are kept apart so
    /// that the user's own class picks the step's copy.
    public final <S, B> Node<B> flatMap(
            ThrowingFunction<? super A, ? extends S> function, Function<S, Node<? extends B>> unwrap, String operator) {
        return via(FlatMapStep.TEMPLATE.<A, B>stage(function, unwrap, operator));
    }
}
