package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import java.lang.invoke.MethodHandles;
import java.util.function.Function;

/// Writes an inner stream for each element. One that is only elements needs no frame.
final class FlatMapStep<A, S, B> extends Step<A, B> {
    static final Template TEMPLATE = new Template(MethodHandles.lookup(), FlatMapStep.class);

    private final ThrowingFunction<A, S> function;
    private final Function<S, Node<B>> unwrap;
    private final String operator;

    FlatMapStep(ThrowingFunction<A, S> function, Function<S, Node<B>> unwrap, String operator) {
        this.function = function;
        this.unwrap = unwrap;
        this.operator = operator;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean accept(A element) {
        Node<B> inner;
        try {
            inner = unwrap.apply(Check.produced(function.apply(element), operator));
            if (inner instanceof Nodes.Called<B> called) {
                if (run.halted()) {
                    return false;
                }
                B result = called.result();
                return !run.halted() && next.accept(result);
            }
        } catch (Exception e) {
            return fail(e);
        }
        if (inner instanceof Nodes.Single<B> single) {
            return next.accept(single.element);
        }
        if (inner instanceof Nodes.Several<B> several) {
            return next.acceptAll(several.chunk, 0);
        }
        return inner == Nodes.empty() || thenWrite(inner);
    }
}
