package dev.runnel.internal;

import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.function.ThrowingToLongFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.SinkStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import java.util.function.BiConsumer;
import java.util.stream.Collector;
import org.jspecify.annotations.Nullable;

/// Sinks that give each element to a callback.
public final class FoldingSinks {
    private static final Template FOR_EACH = new Template(MethodHandles.lookup(), ForEach.class);
    private static final Template SUM = new Template(MethodHandles.lookup(), Sum.class);
    private static final Template FOLD = new Template(MethodHandles.lookup(), Fold.class);
    private static final Template WEIGHTED = new Template(MethodHandles.lookup(), FoldWeighted.class);
    private static final Template COLLECTOR = new Template(MethodHandles.lookup(), Collecting.class);

    private FoldingSinks() {}

    public static <A> Stage<A, A> forEach(ThrowingConsumer<? super A> action) {
        return FOR_EACH.stage(action);
    }

    public static <A> Stage<A, A> sum(ThrowingToLongFunction<? super A> value) {
        return SUM.stage(value);
    }

    public static <A, S extends @Nullable Object> Stage<A, A> fold(
            S zero,
            long count,
            @Nullable ThrowingPredicate<? super S> condition,
            ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return FOLD.stage(function, zero, count, condition);
    }

    public static <A, S extends @Nullable Object> Stage<A, A> foldWeighted(
            S zero,
            long maxWeight,
            ThrowingToLongFunction<? super A> weight,
            ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return WEIGHTED.stage(function, zero, maxWeight, weight);
    }

    public static <A> Stage<A, A> fromCollector(Collector<? super A, ?, ?> collector) {
        return COLLECTOR.stage(collector.accumulator(), collector);
    }

    static final class ForEach<A> extends SinkStep<A, @Nullable Void> {
        private final ThrowingConsumer<A> action;

        ForEach(ThrowingConsumer<A> action) {
            this.action = action;
        }

        @Override
        public boolean accept(A element) {
            try {
                action.accept(element);
                return true;
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected @Nullable Void result() {
            return null;
        }
    }

    static final class Sum<A> extends SinkStep<A, Long> {
        private final ThrowingToLongFunction<A> value;
        private long sum;

        Sum(ThrowingToLongFunction<A> value) {
            this.value = value;
        }

        @Override
        public boolean accept(A element) {
            try {
                sum = Math.addExact(sum, value.applyAsLong(element));
                return true;
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected Long result() {
            return sum;
        }
    }

    static final class Fold<A, S extends @Nullable Object> extends SinkStep<A, S> {
        private final ThrowingBiFunction<S, A, S> function;
        private final @Nullable ThrowingPredicate<S> condition;
        private S state;
        private long left;

        Fold(ThrowingBiFunction<S, A, S> function, S zero, long count, @Nullable ThrowingPredicate<S> condition) {
            this.function = function;
            this.state = zero;
            this.left = count;
            this.condition = condition;
        }

        @Override
        protected boolean startsFinished() throws Exception {
            return !wantsMore();
        }

        @Override
        public boolean accept(A element) {
            try {
                state = function.apply(state, element);
                left--;
                return wantsMore() || finish();
            } catch (Exception e) {
                return fail(e);
            }
        }

        private boolean wantsMore() throws Exception {
            return left > 0 && (condition == null || condition.test(state));
        }

        @Override
        protected S result() {
            return state;
        }
    }

    static final class FoldWeighted<A, S extends @Nullable Object> extends SinkStep<A, S> {
        private final ThrowingBiFunction<S, A, S> function;
        private final ThrowingToLongFunction<A> weigher;
        private S state;
        private long room;
        private boolean started;

        FoldWeighted(ThrowingBiFunction<S, A, S> function, S zero, long maxWeight, ThrowingToLongFunction<A> weigher) {
            this.function = function;
            this.state = zero;
            this.room = maxWeight;
            this.weigher = weigher;
        }

        @Override
        public boolean accept(A element) {
            try {
                long weight = Check.notNegative(weigher.applyAsLong(element), "the weight in foldWeighted");
                if (started && weight > room) {
                    return finishBefore(element);
                }
                started = true;
                state = function.apply(state, element);
                room -= weight;
                return room >= 0 || finish();
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected S result() {
            return state;
        }
    }

    static final class Collecting<A, S, R extends @Nullable Object> extends SinkStep<A, R> {
        private final BiConsumer<S, A> accumulator;
        private final Collector<A, S, R> collector;
        private final S container;

        Collecting(BiConsumer<S, A> accumulator, Collector<A, S, R> collector) {
            this.accumulator = accumulator;
            this.collector = collector;
            this.container = collector.supplier().get();
        }

        @Override
        public boolean accept(A element) {
            try {
                accumulator.accept(container, element);
                return true;
            } catch (Exception e) {
                return fail(e);
            }
        }

        @Override
        protected R result() {
            return collector.finisher().apply(container);
        }
    }
}
