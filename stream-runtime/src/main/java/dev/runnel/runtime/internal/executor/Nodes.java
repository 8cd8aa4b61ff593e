package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The basic nodes.
public final class Nodes {
    private static final Node<?> EMPTY = new Ending<>(null, null);

    private Nodes() {}

    @SuppressWarnings("unchecked")
    public static <A> Node<A> empty() {
        return (Node<A>) EMPTY;
    }

    public static <A> Node<A> succeed(@Nullable Object done) {
        return new Ending<>(done, null);
    }

    public static <A> Node<A> fail(Throwable failure) {
        return new Ending<>(null, failure);
    }

    public static <A> Node<A> single(A element) {
        return new Single<>(element);
    }

    /// Writes the result of one call.
    public static <A> Node<A> called(Callable<? extends A> call) {
        return new Called<>(call);
    }

    public static <A> Node<A> chunk(Chunk<A> chunk) {
        return chunk.isEmpty() ? empty() : new Several<>(chunk);
    }

    public static <A> Node<A> suspend(Callable<Node<A>> node) {
        return new Late<>() {
            @Override
            Node<A> make(Executor run) throws Exception {
                return node.call();
            }
        };
    }

    /// The node that `body` makes, in a scope that closes when that node has ended or is closed.
    public static <A> Node<A> scoped(ThrowingFunction<Scope, Node<A>> body) {
        return new Late<>() {
            @Override
            Node<A> make(Executor run) throws Exception {
                return body.apply(ScopeFrame.push(run));
            }
        };
    }

    /// Writes what `acquire` returns. Its scope closes once that has been handled, also beyond a boundary.
    public static <A> Node<A> lending(ThrowingFunction<Scope, A> acquire) {
        return new Late<>() {
            @Override
            Node<A> make(Executor run) throws Exception {
                return single(acquire.apply(Loan.pushScope(run)));
            }
        };
    }

    /// The node that `make` builds with the executor and the step that it will write to.
    public static <A> Node<A> within(ThrowingBiFunction<Executor, Step<A, ?>, Node<A>> make) {
        return new Node<>() {
            @Override
            @Nullable
            Node<A> open(Executor run, Step<A, ?> next) throws Exception {
                return run.halted() ? null : make.apply(run, next);
            }
        };
    }

    /// `node`, which fails with `refusal` if it is opened again. The cause is what the first run failed with.
    public static <A> Node<A> once(Node<A> node, String refusal) {
        AtomicBoolean opened = new AtomicBoolean();
        AtomicReference<@Nullable Exit<?>> first = new AtomicReference<>();
        return within((run, _) -> {
            if (opened.getAndSet(true)) {
                throw new IllegalStateException(
                        refusal, first.get() instanceof Exit.Failure<?> failed ? failed.cause() : null);
            }
            run.onClose(() -> first.set(run.exit()));
            return node;
        });
    }

    /// `node`, with the form that [Node#openEnded] returns.
    public static <A> Node<A> withOpenEndedForm(Node<A> node, Node<A> openEnded) {
        return new Node<>() {
            @Override
            Node<A> open(Executor run, Step<A, ?> next) {
                return node;
            }

            @Override
            public Node<A> openEnded() {
                return openEnded;
            }
        };
    }

    /// Makes a new [Source] for each run.
    public static <A> Node<A> source(Supplier<Source<A>> source) {
        return new Node<>() {
            @Override
            @Nullable
            Node<?> open(Executor run, Step<A, ?> next) throws Exception {
                return source.get().start(run, next);
            }
        };
    }

    /// Writes nothing, but tells downstream that a wait follows.
    public static <A> Node<A> idle() {
        return new Node<>() {
            @Override
            @Nullable
            Node<?> open(Executor run, Step<A, ?> next) {
                next.announceIdle();
                return null;
            }
        };
    }

    /// A node that is made when it is opened. What it turns out to be gets its input directly.
    abstract static class Late<A> extends Node<A> {
        abstract Node<A> make(Executor run) throws Exception;

        @Override
        final @Nullable Node<A> open(Executor run, Step<A, ?> next) throws Exception {
            return run.halted() ? null : make(run);
        }

        @Override
        final @Nullable Node<A> openAfter(Node<?> upstream, Executor run, Step<A, ?> next) throws Exception {
            return run.halted() ? null : upstream.pipeTo(make(run));
        }
    }

    static final class Ending<A> extends Node<A> {
        private final @Nullable Object done;
        private final @Nullable Throwable failure;

        Ending(@Nullable Object done, @Nullable Throwable failure) {
            this.done = done;
            this.failure = failure;
        }

        @Override
        @Nullable
        Node<?> open(Executor run, Step<A, ?> next) {
            if (failure != null) {
                run.fail(failure);
            }
            run.done = done;
            return null;
        }
    }

    static final class Single<A> extends Node<A> {
        final A element;

        Single(A element) {
            this.element = element;
        }

        @Override
        @Nullable
        Node<?> open(Executor run, Step<A, ?> next) {
            if (!run.halted()) {
                next.accept(element);
            }
            return null;
        }
    }

    static final class Called<A> extends Late<A> {
        private final Callable<? extends A> call;

        Called(Callable<? extends A> call) {
            this.call = call;
        }

        A result() throws Exception {
            return Check.produced(call.call(), "fromCallable");
        }

        @Override
        Node<A> make(Executor run) throws Exception {
            return single(result());
        }
    }

    static final class Several<A> extends Node<A> {
        final Chunk<A> chunk;

        Several(Chunk<A> chunk) {
            this.chunk = chunk;
        }

        @Override
        @Nullable
        Node<?> open(Executor run, Step<A, ?> next) {
            next.acceptAll(chunk, 0);
            return null;
        }
    }
}
