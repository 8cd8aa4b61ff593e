package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.function.ThrowingToLongFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.HoldingStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/// Operators that collect neighbouring elements into chunks.
public final class Grouping {
    private static final Template GROUPED = new Template(MethodHandles.lookup(), Grouped.class);
    private static final Template WEIGHTED = new Template(MethodHandles.lookup(), Weighted.class);
    private static final Template ADJACENT = new Template(MethodHandles.lookup(), Adjacent.class);
    private static final Template SLIDING = new Template(MethodHandles.lookup(), Sliding.class);
    private static final Template SPLIT = new Template(MethodHandles.lookup(), Split.class);

    private Grouping() {}

    public static <A> Stage<A, Chunk<A>> grouped(int size) {
        return GROUPED.plainStage(size);
    }

    public static <A> Stage<A, Chunk<A>> groupedWeighted(long maxWeight, ThrowingToLongFunction<? super A> weight) {
        return WEIGHTED.stage(weight, maxWeight);
    }

    public static <A, K> Stage<A, Pair<K, Chunk<A>>> groupAdjacentBy(ThrowingFunction<? super A, ? extends K> key) {
        return ADJACENT.stage(key);
    }

    public static <A> Stage<A, Chunk<A>> sliding(int size, int step) {
        return SLIDING.plainStage(size, step);
    }

    public static <A> Stage<A, Chunk<A>> split(ThrowingPredicate<? super A> delimiter) {
        return SPLIT.stage(delimiter);
    }

    static final class Grouped<A> extends Batching<A> {
        private final int size;

        Grouped(int size) {
            this.size = size;
        }

        @Override
        public boolean accept(A element) {
            group.add(element);
            return group.size() < size || next.accept(takeGroup());
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            for (int index = from; index < chunk.size(); ) {
                Chunk<A> part = chunk.subList(index, index + Math.min(size - group.size(), chunk.size() - index));
                index += part.size();
                if (part.size() < size) {
                    group.addAll(part);
                    if (group.size() < size) {
                        return true;
                    }
                    part = takeGroup();
                }
                if (run.halted() || !next.accept(part)) {
                    return pauseAt(chunk, index);
                }
            }
            return true;
        }

        @Override
        public boolean emit() {
            return isEmpty() || next.accept(takeGroup());
        }
    }

    static final class Weighted<A> extends Batching<A> {
        private final ThrowingToLongFunction<A> weigher;
        private final long maxWeight;

        /// What the group can still take. Below zero, it is one element that is too heavy.
        private long room;

        Weighted(ThrowingToLongFunction<A> weigher, long maxWeight) {
            this.weigher = weigher;
            this.maxWeight = maxWeight;
            this.room = maxWeight;
        }

        @Override
        public boolean accept(A element) {
            long weight;
            try {
                weight = Check.notNegative(weigher.applyAsLong(element), "the weight in groupedWeighted");
            } catch (Exception e) {
                return flushAndFail(e);
            }
            boolean wanted = weight <= room || emit();
            group.add(element);
            room -= weight;
            return room >= 0 ? wanted : pause();
        }

        @Override
        protected void carryOn() {
            emit();
        }

        @Override
        public boolean emit() {
            room = maxWeight;
            return isEmpty() || next.accept(takeGroup());
        }
    }

    static final class Adjacent<A, K> extends HoldingStep<A, Pair<K, Chunk<A>>> {
        private final ThrowingFunction<A, K> keyOf;
        private final Chunk.Builder<A> group = Chunk.builder();
        private @Nullable K current;

        Adjacent(ThrowingFunction<A, K> keyOf) {
            this.keyOf = keyOf;
        }

        @Override
        public boolean accept(A element) {
            boolean wanted = true;
            try {
                K arrived = Check.produced(keyOf.apply(element), "groupAdjacentBy");
                if (current == null || !arrived.equals(current)) {
                    wanted = emit();
                    current = arrived;
                }
            } catch (Exception e) {
                return flushAndFail(e);
            }
            group.add(element);
            return wanted;
        }

        @Override
        protected void flush() {
            emit();
        }

        private boolean emit() {
            return current == null || next.accept(new Pair<>(current, group.build()));
        }
    }

    /// Neighbouring windows share their storage, so the cost of an element does not grow with the size.
    static final class Sliding<A> extends HoldingStep<A, Chunk<A>> {
        private final int size;
        private final int step;
        private final Chunk.Builder<A> recent = Chunk.builder();

        /// How many elements the next window has. Below zero, that many are to be skipped first.
        private int filled;

        private boolean unseen;

        Sliding(int size, int step) {
            this.size = size;
            this.step = step;
        }

        @Override
        public boolean accept(A element) {
            if (++filled <= 0) {
                return true;
            }
            recent.add(element);
            unseen = filled < size;
            if (unseen) {
                return true;
            }
            Chunk<A> window = recent.last(size);
            filled = size - step;
            if (recent.size() - size >= filled) {
                recent.build();
                recent.addAll(window.drop(step));
            }
            return next.accept(window);
        }

        @Override
        protected void flush() {
            if (unseen) {
                next.accept(recent.last(filled));
            }
        }
    }

    static final class Split<A> extends EndingStep<A, Chunk<A>> {
        private final ThrowingPredicate<A> delimiter;
        private final Chunk.Builder<A> part = Chunk.builder();

        Split(ThrowingPredicate<A> delimiter) {
            this.delimiter = delimiter;
        }

        @Override
        public boolean accept(A element) {
            try {
                if (delimiter.test(element)) {
                    return next.accept(part.build());
                }
                part.add(element);
                return true;
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected void end(@Nullable Object done) {
            if (part.size() > 0) {
                next.accept(part.build());
            }
        }
    }
}
