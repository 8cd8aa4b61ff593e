package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.function.ThrowingFunction;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// Nodes that decide how input reaches them.
public final class Pipes {
    private Pipes() {}

    /// The node that `function` builds on top of its input. It may pull that input, on any thread.
    public static <A, B> Node<B> transforming(ThrowingFunction<Node<A>, Node<B>> function) {
        return new Node<>(true) {
            @Override
            Node<B> open(Executor run, Step<B, ?> next) throws Exception {
                return openAfter(Read.input(), run, next);
            }

            @Override
            @SuppressWarnings("unchecked")
            Node<B> openAfter(Node<?> upstream, Executor run, Step<B, ?> next) throws Exception {
                return run.outlet instanceof Feed
                        ? Detached.node(upstream.pipeTo(this))
                        : function.apply(guardingInput((Node<A>) upstream, next));
            }
        };
    }

    /// A stream can be run again and anywhere, but an input cannot. `retry` would skip the element that failed, and
    /// another run would find no input. Only reading shows which of the two `upstream` is.
    private static <A> Node<A> guardingInput(Node<A> upstream, Step<?, ?> exit) {
        AtomicBoolean opened = new AtomicBoolean();
        return new Node<>(upstream.pullsInput) {
            @Override
            Node<A> open(Executor run, Step<A, ?> next) {
                if (opened.getAndSet(true)) {
                    return refusing("only once and cannot be retried; retry the work on each element instead");
                }
                return next.sharesInputWith(exit)
                        ? upstream
                        : refusing("only by its own operators: not by toQueue, share or another run, nor inside peel");
            }

            private Node<A> refusing(String rule) {
                return reading(
                        upstream,
                        new IllegalStateException(
                                "this pipeline is part of a sink or a channel, so its input can be read " + rule,
                                exit.input().readersFailure));
            }

            @Override
            public @Nullable Node<A> openEnded() {
                return upstream.openEnded();
            }
        };
    }

    /// Gives `node` an input that has ended, whatever it is part of.
    public static <A> Node<A> closed(Node<A> node) {
        return sharingInput(reading(node, null));
    }

    private static <A> Node<A> reading(Node<A> node, @Nullable Exception ending) {
        return node.via(Stage.<A, A>of(() -> new ReadingFrom<>(Inbox.ended(ending))));
    }

    /// Gives input to every reader inside `node`, not just to the first of its pipe.
    public static <A> Node<A> sharingInput(Node<A> node) {
        return new Node<>(node.pullsInput) {
            @Override
            Node<A> open(Executor run, Step<A, ?> next) {
                return node;
            }
        };
    }

    /// Keeps the failure of its input from `node`, which is closed; the failure then comes out at the far side.
    public static <A> Node<A> shielded(Node<A> node) {
        return new Node<>(node.pullsInput) {
            @Override
            Node<A> open(Executor run, Step<A, ?> next) {
                return openAfter(Read.input(), run, next);
            }

            @Override
            Node<A> openAfter(Node<?> upstream, Executor run, Step<A, ?> next) {
                FarSide farSide = new FarSide();
                run.push(farSide);
                return upstream.recover(failure -> {
                            throw new Bypass(failure, farSide);
                        })
                        .pipeTo(node);
            }
        };
    }

    private static final class FarSide extends Frame.Holder {
        @Override
        @SuppressWarnings("ReferenceEquality")
        void close(Executor run) {
            if (run.failure instanceof Bypass bypass && bypass.destination == this) {
                run.failure = bypass.failure;
            }
        }
    }
}
