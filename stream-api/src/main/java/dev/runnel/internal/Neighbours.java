package dev.runnel.internal;

import dev.runnel.runtime.Pair;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Operators that pair an element with its place or its neighbour.
public final class Neighbours {
    private static final Template INDEX = new Template(MethodHandles.lookup(), WithIndex.class);
    private static final Template PREVIOUS = new Template(MethodHandles.lookup(), WithPrevious.class);
    private static final Template NEXT = new Template(MethodHandles.lookup(), WithNext.class);

    private Neighbours() {}

    public static <A> Stage<A, Pair<A, Long>> zipWithIndex() {
        return INDEX.plainStage();
    }

    public static <A> Stage<A, Pair<Optional<A>, A>> zipWithPrevious() {
        return PREVIOUS.plainStage();
    }

    public static <A> Stage<A, Pair<A, Optional<A>>> zipWithNext() {
        return NEXT.plainStage();
    }

    static final class WithIndex<A> extends Step<A, Pair<A, Long>> {
        private long index;

        @Override
        public boolean accept(A element) {
            return next.accept(new Pair<>(element, index++));
        }
    }

    static final class WithPrevious<A> extends Step<A, Pair<Optional<A>, A>> {
        private @Nullable A previous;

        @Override
        public boolean accept(A element) {
            Optional<A> before = Optional.ofNullable(previous);
            previous = element;
            return next.accept(new Pair<>(before, element));
        }
    }

    static final class WithNext<A> extends EndingStep<A, Pair<A, Optional<A>>> {
        private @Nullable A held;

        @Override
        public boolean accept(A element) {
            A before = held;
            held = element;
            return before == null || next.accept(new Pair<>(before, Optional.of(element)));
        }

        @Override
        protected void end(@Nullable Object done) {
            if (held != null) {
                next.accept(new Pair<>(held, Optional.empty()));
            }
        }
    }
}
