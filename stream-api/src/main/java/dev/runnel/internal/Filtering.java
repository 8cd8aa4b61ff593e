package dev.runnel.internal;

import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Operators that pass some elements and skip others.
public final class Filtering {
    private static final Template FILTER = new Template(MethodHandles.lookup(), Filter.class);
    private static final Template MAP_NOT_NULL = new Template(MethodHandles.lookup(), MapNotNull.class);
    private static final Template FILTER_MAP = new Template(MethodHandles.lookup(), FilterMap.class);
    private static final Template CHANGES = new Template(MethodHandles.lookup(), Changes.class);
    private static final Template DISTINCT = new Template(MethodHandles.lookup(), Distinct.class);

    private Filtering() {}

    public static <A> Stage<A, A> filter(ThrowingPredicate<? super A> predicate) {
        return FILTER.stage(predicate);
    }

    public static <A, B> Stage<A, B> mapNotNull(ThrowingFunction<? super A, ? extends @Nullable B> function) {
        return MAP_NOT_NULL.stage(function);
    }

    public static <A, B> Stage<A, B> filterMap(ThrowingFunction<? super A, ? extends Optional<? extends B>> function) {
        return FILTER_MAP.stage(function);
    }

    public static <A, B> Stage<A, B> ofType(Class<B> type) {
        return FILTER.plainStage((ThrowingPredicate<A>) type::isInstance);
    }

    public static <A> Stage<A, A> changes() {
        return CHANGES.plainStage();
    }

    public static <A> Stage<A, A> distinct() {
        return DISTINCT.plainStage((ThrowingFunction<A, A>) element -> element);
    }

    public static <A> Stage<A, A> distinctBy(ThrowingFunction<? super A, ?> key) {
        return DISTINCT.stage(key);
    }

    static final class Filter<A> extends Step<A, A> {
        private final ThrowingPredicate<A> predicate;

        Filter(ThrowingPredicate<A> predicate) {
            this.predicate = predicate;
        }

        @Override
        public boolean accept(A element) {
            try {
                return !predicate.test(element) || next.accept(element);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class MapNotNull<A, B> extends Step<A, B> {
        private final ThrowingFunction<A, @Nullable B> function;

        MapNotNull(ThrowingFunction<A, @Nullable B> function) {
            this.function = function;
        }

        @Override
        public boolean accept(A element) {
            try {
                B result = function.apply(element);
                return result == null || next.accept(result);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class FilterMap<A, B> extends Step<A, B> {
        private final ThrowingFunction<A, Optional<B>> function;

        FilterMap(ThrowingFunction<A, Optional<B>> function) {
            this.function = function;
        }

        @Override
        public boolean accept(A element) {
            try {
                Optional<B> result = Check.produced(function.apply(element), "filterMap");
                return result.isEmpty() || next.accept(result.get());
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class Changes<A> extends Step<A, A> {
        private @Nullable A previous;

        @Override
        public boolean accept(A element) {
            try {
                boolean same = previous != null && element.equals(previous);
                previous = element;
                return same || next.accept(element);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class Distinct<A, K> extends Step<A, A> {
        private final ThrowingFunction<A, K> keyOf;
        private final Set<K> seen = new HashSet<>();

        Distinct(ThrowingFunction<A, K> keyOf) {
            this.keyOf = keyOf;
        }

        @Override
        public boolean accept(A element) {
            try {
                return !seen.add(Check.produced(keyOf.apply(element), "distinctBy")) || next.accept(element);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }
}
