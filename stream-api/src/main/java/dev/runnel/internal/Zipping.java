package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.SideStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Operators that read two streams in turn, on one thread.
public final class Zipping {
    private static final Template ZIP = new Template(MethodHandles.lookup(), Zip.class);
    private static final Template ZIP_ALL = new Template(MethodHandles.lookup(), ZipAll.class);
    private static final Template INTERLEAVE = new Template(MethodHandles.lookup(), Interleave.class);
    private static final Template MERGE_SORTED = new Template(MethodHandles.lookup(), MergeSorted.class);

    private Zipping() {}

    public static <A, B, C> Stage<A, C> zipWith(
            Node<B> other, ThrowingBiFunction<? super A, ? super B, ? extends C> function) {
        return ZIP.stage(function, other);
    }

    public static <A, B> Stage<A, Pair<A, B>> zip(Node<B> other) {
        return ZIP.plainStage((ThrowingBiFunction<A, B, Pair<A, B>>) Pair::new, other);
    }

    public static <A, B> Stage<A, Pair<A, B>> zipAll(Node<B> other, A leftDefault, B rightDefault) {
        return ZIP_ALL.plainStage(other, leftDefault, rightDefault);
    }

    public static <A> Stage<A, A> interleave(Node<A> other) {
        return INTERLEAVE.plainStage(other);
    }

    public static <A> Stage<A, A> mergeSorted(Node<A> other, Comparator<? super A> order) {
        return MERGE_SORTED.stage(order, other);
    }

    public static <A, B> Node<Pair<A, B>> cross(Node<A> node, Node<B> other) {
        return node.<Node<Pair<A, B>>, Pair<A, B>>flatMap(left -> pairedWith(left, other), inner -> inner, "cross");
    }

    static <A, B> Node<Pair<A, B>> pairedWith(A left, Node<B> rights) {
        return rights.via(Mapping.<B, Pair<A, B>>map(right -> new Pair<>(left, right), "zip"));
    }

    static final class Zip<A, B, C> extends SideStep<A, B, C> {
        private final ThrowingBiFunction<A, B, C> function;

        Zip(ThrowingBiFunction<A, B, C> function, Node<B> other) {
            super(other);
            this.function = function;
        }

        @Override
        public boolean accept(A left) {
            try {
                B right = pullSide();
                return right == null ? stop(null) : next.accept(Check.produced(function.apply(left, right), "zipWith"));
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected void end(@Nullable Object done) {}
    }

    static final class ZipAll<A, B> extends SideStep<A, B, Pair<A, B>> {
        private final A leftDefault;
        private final B rightDefault;

        ZipAll(Node<B> other, A leftDefault, B rightDefault) {
            super(other);
            this.leftDefault = leftDefault;
            this.rightDefault = rightDefault;
        }

        @Override
        public boolean accept(A left) {
            try {
                return next.accept(new Pair<>(left, Objects.requireNonNullElse(pullSide(), rightDefault)));
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected void end(@Nullable Object done) {
            thenWrite(pairedWith(leftDefault, restOfSide()));
        }
    }

    static final class Interleave<A> extends SideStep<A, A, A> {
        Interleave(Node<A> other) {
            super(other);
        }

        @Override
        public boolean accept(A left) {
            return (next.accept(left) && !run.halted()) ? takeTurn() : pause();
        }

        @Override
        protected void carryOn() {
            takeTurn();
        }

        private boolean takeTurn() {
            try {
                A right = pullSide();
                return right == null || next.accept(right);
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected void end(@Nullable Object done) {
            thenWrite(restOfSide());
        }
    }

    static final class MergeSorted<A> extends SideStep<A, A, A> {
        private final Comparator<A> order;

        /// Pulled from the side, and not yet due.
        private @Nullable A ahead;

        MergeSorted(Comparator<A> order, Node<A> other) {
            super(other);
            this.order = order;
        }

        @Override
        public boolean accept(A left) {
            try {
                while (true) {
                    A right = ahead != null ? ahead : pullSide();
                    if (right == null || order.compare(left, right) <= 0) {
                        ahead = right;
                        return next.accept(left);
                    }
                    ahead = null;
                    if (!next.accept(right) || run.halted()) {
                        return pauseAt(Chunk.of(left), 0);
                    }
                }
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected void end(@Nullable Object done) {
            thenWrite(ahead == null ? restOfSide() : Nodes.single(ahead).concat(restOfSide()));
        }
    }
}
