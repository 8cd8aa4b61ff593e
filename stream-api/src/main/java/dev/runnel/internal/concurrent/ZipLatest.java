package dev.runnel.internal.concurrent;

import dev.runnel.internal.Endings;
import dev.runnel.internal.Mapping;
import dev.runnel.option.HaltStrategy;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Pairs each element of two merged inputs with the latest of the other.
public final class ZipLatest {
    private ZipLatest() {}

    public static <A, B> Node<Pair<A, B>> node(Node<A> left, Node<B> right) {
        Node<Update<A, B>> lefts = updates(left, element -> new Update<>(element, null));
        Node<Update<A, B>> rights = updates(right, element -> new Update<>(null, element));
        return Merging.mergeAll(List.of(lefts, rights), HaltStrategy.BOTH)
                .via(Stage.<Update<A, B>, Pair<A, B>>of(Pairing::new));
    }

    private static <X, A, B> Node<Update<A, B>> updates(Node<X> side, ThrowingFunction<X, Update<A, B>> update) {
        return Endings.orElseIfEmpty(
                side.via(Mapping.<X, Update<A, B>>map(update, "zipLatest")), Nodes.single(new Update<>(null, null)));
    }

    /// With neither value, it says that a side has ended empty, so that no pair can ever be made.
    private record Update<A, B>(@Nullable A left, @Nullable B right) {}

    private static final class Pairing<A, B> extends Step<Update<A, B>, Pair<A, B>> {
        private @Nullable A left;
        private @Nullable B right;

        @Override
        public boolean accept(Update<A, B> update) {
            if (update.left != null) {
                left = update.left;
            } else if (update.right != null) {
                right = update.right;
            } else {
                return stop(null);
            }
            return left == null || right == null || next.accept(new Pair<>(left, right));
        }
    }
}
