package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.fiber.StopSignal;
import dev.runnel.runtime.internal.watch.Place;
import dev.runnel.runtime.internal.watch.Tally;
import org.jspecify.annotations.Nullable;

/// One operator of a running stream, linked to the step after it.
///
/// Its methods return false to hand control back to the executor, having deferred whatever they have left to do. After
/// `next` has returned false, nothing more may be passed to it in the same call. A step throws no [Exception]: it
/// reports one with [#fail], so that it unwinds from this step's place.
@SuppressWarnings("NullAway.Init") // attach() completes a step before anything calls it
public abstract class Step<A, B> extends Frame {
    protected Executor run;
    protected Step<B, ?> next;

    /// The top of the stack when this step was linked. Everything above it is this step or its upstream.
    Frame home;

    /// The nearest callback's class, from here downstream. It picks the class copies of steps that have no
    /// callback.
    Class<?> key;

    /// Whether it gives every element to a callback, and so has no use for whole chunks.
    boolean hasCallback;

    /// How many calls deep an element can go from here.
    byte depth;

    /// The part of the run that it belongs to, if anybody can look.
    @Nullable
    Place place;

    /// The nearest listener, from here downstream.
    @Nullable
    LooseEnds<?> looseEnds;

    private @Nullable ChunkLoop loop;

    final void attach(Executor run, Step<B, ?> next) {
        this.run = run;
        this.next = next;
        this.home = run.top;
        this.place = next.place;
        this.looseEnds = next.looseEnds;
        this.depth = (byte) (next.depth + 1);
        if (key == null) {
            key = next.key;
        }
    }

    /// Where the stage that it belongs to is counted.
    public final Tally tally() {
        return Place.tallyOf(place);
    }

    /// Called before upstream is opened.
    protected boolean start() throws Exception {
        return true;
    }

    public abstract boolean accept(A element);

    /// Accepts `chunk` from index `from` on, which is at least one element.
    public boolean acceptAll(Chunk<A> chunk, int from) {
        if (loop == null) {
            loop = ChunkLoop.of(this);
        }
        return loop.feed(this, chunk, from);
    }

    /// How many elements it is sure to consume, if they are there. What it is given at once counts as read, and so
    /// cannot be kept for another reader.
    protected long appetite() {
        return 1;
    }

    /// Upstream is about to wait.
    protected boolean idle() {
        return true;
    }

    /// What [#pause] comes back to.
    protected void carryOn() throws Exception {}

    /// Has [#carryOn] called when downstream wants more.
    protected final boolean pause() {
        run.defer(new Pause(this));
        return false;
    }

    /// Has the rest of `chunk` given to this step again when downstream wants more.
    protected final boolean pauseAt(Chunk<A> chunk, int from) {
        if (from < chunk.size()) {
            run.defer(Rest.of(this, chunk, from));
        }
        return false;
    }

    /// Has `inner` written to `next` when downstream wants more. If it fails, so does this step.
    protected final boolean thenWrite(Node<B> inner) {
        run.defer(new InnerStream<>(this, inner));
        return false;
    }

    /// Closes upstream and ends, when downstream wants more.
    protected final boolean stop(@Nullable Object done) {
        run.stopAt(home, done);
        return false;
    }

    /// Closes upstream and fails, when downstream wants more.
    protected final boolean fail(Exception failure) {
        run.failAt(home, failure);
        return false;
    }

    /// Tells this step and all after it that a source is about to wait.
    public final boolean announceIdle() {
        Step<?, ?> step = this;
        for (; !(step instanceof Outlet); step = step.next) {
            if (!step.idle()) {
                announceIdleLater(step.next);
                return false;
            }
        }
        return step.idle();
    }

    private <C> void announceIdleLater(Step<C, ?> step) {
        run.deferOpening(Nodes.idle(), step);
    }

    /// What tells the open-ended sources that write to this step to end, if anything can.
    public final @Nullable StopSignal stopSignal() {
        Step<?, ?> step = this;
        while (!(step instanceof Outlet) && step.ownStopSignal() == null) {
            step = step.next;
        }
        return step.ownStopSignal();
    }

    protected @Nullable StopSignal ownStopSignal() {
        return null;
    }

    /// What a channel reads from when it writes to this step.
    final Inbox<?> input() {
        for (Step<?, ?> step = this; ; step = step.next) {
            if (step instanceof Binding binding) {
                return binding.inbox();
            }
        }
    }

    /// Whether `other` is downstream, with nothing between that changes the [#input].
    @SuppressWarnings("ReferenceEquality")
    final boolean sharesInputWith(Step<?, ?> other) {
        Step<?, ?> step = this;
        while (step != other && step != null) {
            step = switch (step) {
                case Feed<?, ?> _ -> null;
                case Outlet<?> outlet -> outlet.served;
                case Binding _ -> null;
                default -> step.next;
            };
        }
        return step != null;
    }

    @Override
    void resume(Executor run, @Nullable Object done) {
        throw new AssertionError("only an EndingStep is on the stack");
    }

    private static final class Pause extends Frame {
        private final Step<?, ?> step;

        Pause(Step<?, ?> step) {
            this.step = step;
        }

        @Override
        void resume(Executor run, @Nullable Object done) {
            try {
                step.carryOn();
            } catch (Exception e) {
                step.fail(e);
            }
        }
    }
}
