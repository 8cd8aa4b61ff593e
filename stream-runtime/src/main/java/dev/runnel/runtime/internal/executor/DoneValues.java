package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.function.ThrowingFunction;
import org.jspecify.annotations.Nullable;

/// Done values, whose types only the public wrappers know.
public final class DoneValues {
    private DoneValues() {}

    @SuppressWarnings({"unchecked", "NullAway", "TypeParameterUnusedInFormals"})
    public static <D extends @Nullable Object> D cast(@Nullable Object done) {
        return (D) done;
    }

    public static <A> Node<A> dropped(Node<A> node) {
        return node.concat(Nodes.empty());
    }

    /// Changes the done value, and nothing else.
    public static <A, D extends @Nullable Object> Stage<A, A> map(
            ThrowingFunction<D, ? extends @Nullable Object> function) {
        return Stage.of(() -> new PassingStep<>() {
            @Override
            protected void end(@Nullable Object done) throws Exception {
                endWith(function.apply(DoneValues.<D>cast(done)));
            }
        });
    }
}
