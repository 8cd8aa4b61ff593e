package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import org.jspecify.annotations.Nullable;

/// Sinks in sequence: what one leaves over is put back into the input, for the next to read first.
public final class Leftovers {
    private Leftovers() {}

    /// The sink that runs `first`, and then the sink that `second` makes of its result.
    public static <A, R extends @Nullable Object> Node<A> sequence(Node<A> first, ThrowingFunction<R, Node<A>> second) {
        Node<A> both = Leftovers.<A, A, R>then(first, (result, _) -> second.apply(result));
        return new Node<>(first.pullsInput) {
            @Override
            Node<A> open(Executor run, Step<A, ?> next) {
                return both;
            }

            @Override
            @Nullable
            Node<?> openAfter(Node<?> upstream, Executor run, Step<A, ?> next) {
                return Pipe.connect(upstream, writingTheRest(both), run, next);
            }
        };
    }

    /// Has `sink` also write the input that it was given but did not read.
    public static <A> Node<A> writingTheRest(Node<A> sink) {
        return Leftovers.<A, A, @Nullable Object>then(
                sink, (result, input) -> Nodes.chunk(input.drain()).concat(Nodes.succeed(result)));
    }

    /// Runs `sink` again and again while there is input, and writes its results.
    public static <A, R> Node<R> transduce(Node<A> sink, String operator) {
        return Leftovers.<A, R, @Nullable A>then(
                Stage.<A, A>of(Peek::new),
                (head, input) -> head == null ? Nodes.empty() : round(sink, head, input.position, operator));
    }

    @SuppressWarnings("ReferenceEquality")
    private static <A, R> Node<R> round(Node<A> sink, A head, long start, String operator) {
        return Leftovers.<A, R, @Nullable R>then(sink, (result, input) -> {
            if (input.position == start && input.peekPutBack() == head) {
                throw stuck(operator);
            }
            return Nodes.single(Check.produced(result, operator)).concat(transduce(sink, operator));
        });
    }

    public static IllegalStateException stuck(String operator) {
        return new IllegalStateException(operator + " would never end: its sink consumed no element");
    }

    /// Runs `sink`, and then the node that `use` makes of its result and of the rest of the input.
    public static <A, B, R extends @Nullable Object> Node<B> peel(
            Node<A> sink, ThrowingBiFunction<R, Node<A>, Node<B>> use) {
        return new Node<>(true) {
            @Override
            Node<B> open(Executor run, Step<B, ?> next) {
                return Leftovers.<A, B, R>then(sink, (result, input) -> use.apply(result, restOf(input)));
            }
        };
    }

    private static <A> Node<A> restOf(Inbox<A> input) {
        return Nodes.once(
                Read.from(input),
                "the rest in peel can be read only once, and so cannot be retried; to read it in parts, peel it again");
    }

    /// A sink's leftovers are among the elements it was given.
    @SuppressWarnings("unchecked")
    public static <A> Node<A> narrow(Node<? super A> sink) {
        return (Node<A>) sink;
    }

    /// Stands in for a leftover that cannot be given back. It fails whoever reads it, and harms nobody else.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <A> A lost(String reason) {
        return (A) new Lost(reason);
    }

    public static <A> A intact(A leftover) {
        if (leftover instanceof Lost lost) {
            throw new IllegalStateException(lost.reason);
        }
        return leftover;
    }

    private static <A, B, R extends @Nullable Object> Node<B> then(
            Node<A> sink, ThrowingBiFunction<R, Inbox<A>, Node<B>> rest) {
        return new Node<>(sink.pullsInput) {
            @Override
            @Nullable
            Node<?> open(Executor run, Step<B, ?> next) {
                return run.link(sink, new PutBack<>(next.input(), rest), next);
            }
        };
    }

    private record Lost(String reason) {}

    private static final class PutBack<A, B, R extends @Nullable Object> extends EndingStep<A, B> implements Binding {
        private final Inbox<A> input;
        private final ThrowingBiFunction<R, Inbox<A>, Node<B>> rest;
        private final Chunk.Builder<A> leftovers = Chunk.builder();

        @SuppressWarnings("unchecked")
        PutBack(Inbox<?> input, ThrowingBiFunction<R, Inbox<A>, Node<B>> rest) {
            this.input = (Inbox<A>) input;
            this.rest = rest;
        }

        @Override
        public Inbox<?> inbox() {
            return input;
        }

        @Override
        public boolean accept(A leftover) {
            leftovers.add(leftover);
            return true;
        }

        @Override
        protected void end(@Nullable Object done) throws Exception {
            input.putBack(leftovers.build());
            run.deferOpening(rest.apply(DoneValues.<R>cast(done), input), next);
        }
    }

    private static final class Peek<A> extends SinkStep<A, @Nullable A> {
        private @Nullable A head;

        @Override
        public boolean accept(A element) {
            head = element;
            return finishBefore(element);
        }

        @Override
        protected @Nullable A result() {
            return head;
        }
    }
}
