package dev.runnel.internal;

import dev.runnel.runtime.Operator;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.OperatorStep;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;
import java.util.stream.Gatherer;

/// A JDK [Gatherer] as an [Operator].
public final class Gathering<A, S, B> implements Operator<A, B>, Gatherer.Downstream<B> {
    private static final Template TEMPLATE = new Template(MethodHandles.lookup(), Gathering.class);

    private final Gatherer<A, S, B> gatherer;
    private final Gatherer.Integrator<S, A, B> integrator;
    private final S state;
    private boolean rejecting;

    @SuppressWarnings("NullAway.Init") // start() is the first call
    private dev.runnel.runtime.Downstream<B> out;

    Gathering(Gatherer<A, S, B> gatherer, Gatherer.Integrator<S, A, B> integrator) {
        this.gatherer = gatherer;
        this.integrator = integrator;
        this.state = gatherer.initializer().get();
    }

    public static <A, B> Stage<A, B> stage(Gatherer<? super A, ?, ? extends B> gatherer) {
        return OperatorStep.stage(
                () -> {
                    Object integrator = gatherer.integrator();
                    return TEMPLATE.<Operator<A, B>>create(integrator.getClass(), gatherer, integrator);
                },
                "gather");
    }

    @Override
    public void start(dev.runnel.runtime.Downstream<B> downstream) {
        out = downstream;
    }

    @Override
    public void element(A element, dev.runnel.runtime.Downstream<B> downstream) {
        if (!integrator.integrate(state, element, this) && !rejecting) {
            end(downstream);
            downstream.stop();
        }
    }

    @Override
    public void end(dev.runnel.runtime.Downstream<B> downstream) {
        gatherer.finisher().accept(state, this);
    }

    @Override
    public boolean push(B element) {
        rejecting = !out.emit(Check.produced(element, "gather"));
        return !rejecting;
    }

    @Override
    public boolean isRejecting() {
        return rejecting;
    }
}
