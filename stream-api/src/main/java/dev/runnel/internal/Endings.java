package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.LooseEnd;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Failures;
import dev.runnel.runtime.internal.executor.LooseEnds;
import dev.runnel.runtime.internal.executor.Losses;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.PassingStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/// What happens when a stream starts, ends or fails: actions and recovery.
public final class Endings {
    private Endings() {}

    public static <A> Node<A> after(ThrowingRunnable action, Node<A> node) {
        return Nodes.suspend(() -> {
            action.run();
            return node;
        });
    }

    public static <A> Node<A> onLooseEnd(Node<A> node, ThrowingConsumer<? super LooseEnd> listener) {
        return node.via(Stage.<A, A>of(() -> new LooseEnds<>(listener)));
    }

    public static <A, X extends Exception> Node<A> catchSome(
            Node<A> node, Class<X> type, ThrowingFunction<X, Node<A>> handler) {
        return node.recover(
                failure -> type.isInstance(failure) ? handler.apply(type.cast(failure)) : Nodes.fail(failure));
    }

    public static <A> Node<A> mapError(
            Node<A> node, ThrowingFunction<? super Exception, ? extends Exception> function) {
        return node.recover(failure -> {
            Exception mapped = Check.produced(function.apply(failure), "mapError");
            return Nodes.within((run, _) -> Nodes.fail(Losses.replace(run, failure, mapped)));
        });
    }

    public static <A> Node<A> tapError(Node<A> node, ThrowingConsumer<? super Exception> action) {
        return node.recover(failure -> {
            try {
                action.accept(failure);
            } catch (Exception later) {
                Fiber.current().notice(later);
                Failures.combine(failure, later);
            }
            return Nodes.fail(failure);
        });
    }

    public static <A> Node<A> orElseIfEmpty(Node<A> node, Node<A> fallback) {
        return node.via(Stage.<A, A>of(() -> new IfEmpty<>(fallback)));
    }

    public static <A> Node<Take<A>> materialize(Node<A> node) {
        return node.via(Chunking.<A>chunks())
                .via(Mapping.<Chunk<A>, Take<A>>map(Take.Elements::new, "materialize"))
                .concat(Nodes.single(new Take.End<>()))
                .recover(failure -> Nodes.single(new Take.Failure<>(failure)));
    }

    public static <A> Node<A> flattenTake(Node<Take<A>> takes) {
        return takes.via(Slicing.<Take<A>>takeWhile(take -> !(take instanceof Take.End)))
                .<Node<A>, A>flatMap(Endings::replay, inner -> inner, "flattenTake");
    }

    private static <A> Node<A> replay(Take<A> take) {
        return switch (take) {
            case Take.Elements<A>(var chunk) -> Nodes.chunk(chunk);
            case Take.Failure<A>(var cause) -> Nodes.fail(cause);
            case Take.End<A> _ -> Nodes.empty();
        };
    }

    private static final class IfEmpty<A> extends PassingStep<A> {
        private final Node<A> fallback;
        private boolean empty = true;

        IfEmpty(Node<A> fallback) {
            this.fallback = fallback;
        }

        @Override
        public boolean accept(A element) {
            empty = false;
            return super.accept(element);
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            empty = false;
            return super.acceptAll(chunk, from);
        }

        @Override
        protected void end(@Nullable Object done) {
            if (empty) {
                thenWrite(fallback);
            }
        }
    }
}
