package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import dev.runnel.runtime.internal.watch.Place;
import dev.runnel.runtime.internal.watch.Segment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The last step of an executor: its link to whoever runs it.
public abstract class Outlet<A> extends Step<A, A> implements Binding {
    /// The step of another executor that this one works for, and shares its input with.
    final @Nullable Step<?, ?> served;

    // Who waits for it, and in which of its inner streams. Both are set before it runs.
    @Nullable
    Executor consumer;

    @Nullable
    InnerStream<?> innerOfConsumer;

    protected Outlet(@Nullable Step<?, ?> served) {
        this.served = served;
        this.key = getClass();
        this.home = Executor.BOTTOM;
        this.place = served == null ? null : served.place;
        this.looseEnds = served == null ? null : served.looseEnds;
    }

    /// Not null if this outlet leads across a boundary.
    public @Nullable Leases leases() {
        return null;
    }

    /// Not null if it feeds branches.
    protected @Nullable Offshoots offshoots() {
        return null;
    }

    /// Runs `node` into this outlet, to its end. Whoever can look at `downstream` sees it too.
    final Executor execute(Fiber fiber, Node<A> node, @Nullable Place downstream) {
        run = new Executor(fiber, this);
        run.dismissible = true;
        place = placeUpstreamOf(downstream, fiber);
        Place own = place;
        prepare();
        run.deferOpening(node, this);
        if (own == null) {
            run.proceed();
        } else {
            own.open();
            run.proceed();
            own.close();
        }
        return run;
    }

    @Nullable
    Place placeUpstreamOf(@Nullable Place downstream, Fiber fiber) {
        return downstream == null ? null : new Segment(downstream, "fork", Place.tallyOf(downstream), () -> fiber);
    }

    void prepare() {}

    @Override
    protected @Nullable StopSignal ownStopSignal() {
        return served == null ? null : served.stopSignal();
    }

    @Override
    public Inbox<?> inbox() {
        return served == null ? Inbox.ended(null) : served.input();
    }

    /// `reader` has found pushed input empty. Returns true after waiting for more, or false if its executor must
    /// suspend instead.
    boolean awaitInput(Fiber reader) {
        return Objects.requireNonNull(served).run.outlet.awaitInput(reader);
    }
}
