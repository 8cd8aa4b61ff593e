package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import dev.runnel.runtime.SinkOperator;
import dev.runnel.runtime.internal.check.Check;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// Runs a user's [Operator] as a step.
public final class OperatorStep<A, B> extends EndingStep<A, B> implements Downstream<B> {
    private static final Template TEMPLATE = new Template(MethodHandles.lookup(), OperatorStep.class);

    // Outside a call of the operator, the state is RESTING. Inside one, downstream is READY for more, or has deferred
    // work and is BUSY, or is GONE.
    private static final int RESTING = 0;
    private static final int READY = 1;
    private static final int BUSY = 2;
    private static final int GONE = 3;

    private final Operator<A, B> operator;
    private int state = RESTING;
    private boolean stopping;

    OperatorStep(Operator<A, B> operator) {
        this.operator = operator;
    }

    public static <A, B> Stage<A, B> stage(Callable<? extends Operator<A, B>> factory, String name) {
        return Stage.of(() -> {
            Operator<A, B> operator = Check.produced(factory.call(), name);
            Step<A, B> step = TEMPLATE.create(operator.getClass(), operator);
            step.key = operator.getClass();
            return step;
        });
    }

    @Override
    protected boolean start() throws Exception {
        if (Closing.isNeededBy(operator)) {
            ScopeFrame.push(run).onExit(operator::close);
        }
        super.start();
        try {
            state = READY;
            operator.start(this);
            return settle();
        } catch (Exception e) {
            return threw(e);
        }
    }

    @Override
    public boolean accept(A element) {
        try {
            state = READY;
            operator.element(element, this);
            return settle();
        } catch (Exception e) {
            return threw(e);
        }
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        try {
            state = READY;
            if (from == 0 && operator.chunk(chunk, this)) {
                return settle();
            }
        } catch (Exception e) {
            return threw(e);
        }
        return state == READY ? super.acceptAll(chunk, from) : pauseAt(chunk, from);
    }

    @Override
    protected boolean idle() {
        try {
            state = READY;
            operator.idle(this);
            return settle();
        } catch (Exception e) {
            return threw(e);
        }
    }

    @Override
    protected void end(@Nullable Object done) {
        try {
            state = READY;
            operator.end(this);
            int reached = state;
            state = RESTING;
            if (reached == READY) {
                endWith(result());
            } else if (reached == BUSY) {
                thenEndWith(result());
            }
        } catch (Exception e) {
            threw(e);
        }
    }

    @Override
    protected void upstreamFailed(Exception failure) throws Exception {
        try {
            state = READY;
            operator.beforeFailure(this);
        } finally {
            state = RESTING;
        }
        fail(failure);
    }

    private boolean threw(Exception failure) {
        state = RESTING;
        return fail(failure);
    }

    private boolean settle() throws Exception {
        int reached = state;
        state = RESTING;
        if (stopping && reached != GONE) {
            return stop(result());
        }
        return reached == READY;
    }

    private @Nullable Object result() throws Exception {
        return operator instanceof SinkOperator<?, ?> sink ? sink.result() : null;
    }

    @Override
    public boolean emit(B element) {
        Check.produced(element, "emit");
        if ((state != READY || !run.fiber.isCurrent()) && !catchUp()) {
            return queue(Nodes.single(element));
        }
        return (!run.halted() && next.accept(element)) || paused();
    }

    @Override
    public boolean emitAll(Iterable<? extends B> elements) {
        Check.notNull(elements, "elements");
        catchUp();
        return queue(Iterables.of(elements, "emitAll"));
    }

    @Override
    public void stop() {
        stopping = true;
    }

    private boolean catchUp() {
        if (state == RESTING || !run.fiber.isCurrent()) {
            throw new IllegalStateException("an operator may emit only during one of its calls, on that call's thread");
        }
        if (state == BUSY && run.canCatchUp()) {
            state = run.catchUp() ? READY : GONE;
        }
        return state == READY;
    }

    private boolean queue(Node<B> elements) {
        return state != GONE && (thenWrite(elements) || paused());
    }

    private boolean paused() {
        state = run.unwindDeferred || run.failure != null ? GONE : BUSY;
        return state == BUSY;
    }
}
