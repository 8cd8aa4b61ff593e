package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Iterables;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import java.util.Iterator;

/// Operators that turn each element into others.
public final class Mapping {
    private static final Template MAP = new Template(MethodHandles.lookup(), MapStep.class);
    private static final Template TAP = new Template(MethodHandles.lookup(), Tap.class);
    private static final Template ATTEMPT = new Template(MethodHandles.lookup(), Attempt.class);
    private static final Template MAP_CONCAT = new Template(MethodHandles.lookup(), MapConcat.class);
    private static final Template MAP_ACCUM = new Template(MethodHandles.lookup(), MapAccum.class);
    private static final Template SCAN = new Template(MethodHandles.lookup(), Scan.class);
    private static final Template INTERSPERSE = new Template(MethodHandles.lookup(), Intersperse.class);

    private Mapping() {}

    public static <A, B> Stage<A, B> map(ThrowingFunction<? super A, ? extends B> function, String operator) {
        return MAP.stage(function, operator);
    }

    public static <A> Stage<A, A> tap(ThrowingConsumer<? super A> action) {
        return TAP.stage(action);
    }

    public static <A, B> Stage<A, Exit<B>> attempt(ThrowingFunction<? super A, ? extends B> function) {
        return ATTEMPT.stage(function);
    }

    public static <A, B> Stage<A, B> mapConcat(ThrowingFunction<? super A, ? extends Iterable<? extends B>> function) {
        return MAP_CONCAT.stage(function);
    }

    public static <A, S, B> Stage<A, B> mapAccum(
            S zero, ThrowingBiFunction<? super S, ? super A, Pair<S, B>> function) {
        return MAP_ACCUM.stage(function, zero);
    }

    public static <A, S> Stage<A, S> scan(S zero, ThrowingBiFunction<? super S, ? super A, ? extends S> function) {
        return SCAN.stage(function, zero);
    }

    public static <A> Stage<A, A> intersperse(A separator) {
        return INTERSPERSE.plainStage(separator);
    }

    static final class MapStep<A, B> extends Step<A, B> {
        private final ThrowingFunction<A, B> function;
        private final String operator;

        MapStep(ThrowingFunction<A, B> function, String operator) {
            this.function = function;
            this.operator = operator;
        }

        @Override
        public boolean accept(A element) {
            try {
                return next.accept(Check.produced(function.apply(element), operator));
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class Tap<A> extends Step<A, A> {
        private final ThrowingConsumer<A> action;

        Tap(ThrowingConsumer<A> action) {
            this.action = action;
        }

        @Override
        public boolean accept(A element) {
            try {
                action.accept(element);
                return next.accept(element);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class Attempt<A, B> extends Step<A, Exit<B>> {
        private final ThrowingFunction<A, B> function;

        Attempt(ThrowingFunction<A, B> function) {
            this.function = function;
        }

        @Override
        public boolean accept(A element) {
            Exit<B> outcome;
            try {
                outcome = new Exit.Success<>(Check.produced(function.apply(element), "attempt"));
            } catch (Exception e) {
                if (run.fiber().isStoppedBy(e)) {
                    return fail(e);
                }
                outcome = new Exit.Failure<>(e);
            }
            return next.accept(outcome);
        }
    }

    static final class MapConcat<A, B> extends Step<A, B> {
        private final ThrowingFunction<A, Iterable<B>> function;

        MapConcat(ThrowingFunction<A, Iterable<B>> function) {
            this.function = function;
        }

        @Override
        public boolean accept(A element) {
            try {
                Iterable<B> results = Check.produced(function.apply(element), "mapConcat");
                if (results instanceof Chunk<B> chunk) {
                    return chunk.isEmpty() || next.acceptAll(chunk, 0);
                }
                Iterator<B> rest = results.iterator();
                while (rest.hasNext()) {
                    if (!next.accept(Check.produced(rest.next(), "mapConcat")) || run.halted()) {
                        return thenWrite(Iterables.once(rest, "mapConcat"));
                    }
                }
                return true;
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class MapAccum<A, S, B> extends Step<A, B> {
        private final ThrowingBiFunction<S, A, Pair<S, B>> function;
        private S state;

        MapAccum(ThrowingBiFunction<S, A, Pair<S, B>> function, S zero) {
            this.function = function;
            this.state = zero;
        }

        @Override
        public boolean accept(A element) {
            try {
                Pair<S, B> result = Check.produced(function.apply(state, element), "mapAccum");
                state = result.first();
                return next.accept(Check.produced(result.second(), "mapAccum"));
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class Scan<A, S> extends Step<A, S> {
        private final ThrowingBiFunction<S, A, S> function;
        private S state;

        Scan(ThrowingBiFunction<S, A, S> function, S zero) {
            this.function = function;
            this.state = zero;
        }

        @Override
        protected boolean start() {
            return next.accept(state);
        }

        @Override
        public boolean accept(A element) {
            try {
                S updated = Check.produced(function.apply(state, element), "scan");
                state = updated;
                return next.accept(updated);
            } catch (Exception e) {
                return fail(e);
            }
        }
    }

    static final class Intersperse<A> extends Step<A, A> {
        private final A separator;
        private boolean started;

        Intersperse(A separator) {
            this.separator = separator;
        }

        @Override
        public boolean accept(A element) {
            if (started && (!next.accept(separator) || run.halted())) {
                return thenWrite(Nodes.single(element));
            }
            started = true;
            return next.accept(element);
        }
    }
}
