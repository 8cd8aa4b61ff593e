package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.Snapshot;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import dev.runnel.runtime.internal.watch.Place;
import dev.runnel.runtime.internal.watch.Segment;
import dev.runnel.runtime.internal.watch.Tally;
import org.jspecify.annotations.Nullable;

/// A whole run on a fork.
public final class ForkedRun<R extends @Nullable Object> extends Forked<R> {
    private final StopSignal stopping = new StopSignal();
    private final Root root = new Root();

    public ForkedRun(Node<?> node) {
        this(node, null);
    }

    /// A run that feeds `reader`, whose own run hears of its loose ends.
    public ForkedRun(Node<?> node, @Nullable Step<?, ?> reader) {
        root.looseEnds = reader == null ? null : reader.looseEnds;
        root.start(Node.widen(node));
    }

    @Override
    public void requestStop() {
        stopping.fire();
    }

    @Override
    public Snapshot snapshot() {
        return root.segment.snapshot();
    }

    /// Has the snapshots of the run of `reader` show this one, until `scope` closes.
    public void showUpstreamOf(Step<?, ?> reader, Scope scope) throws Exception {
        Place place = reader.place;
        if (place != null) {
            place.show(root.segment);
            scope.onExit(_ -> place.hide(root.segment));
        }
    }

    /// For a `reader` that gets this run's failure through a queue.
    public void shareLossesWith(Executor reader) {
        reader.onClose(() -> {
            if (root.run != null) {
                Losses.passOn(root.run, reader);
            }
        });
    }

    /// Closes a run whose readers have been told of its exception, or have left: the last was `reader`, with
    /// `exit`. A loss is thrown as it is, and so is an [Error].
    public void abandon(Executor reader, Exit<?> exit) {
        fiber().cancel(exit instanceof Exit.Success || (exit instanceof Exit.Cancelled && reader.isDismissed()));
        // Beyond a boundary, the one who waits need not be `reader`, nor whoever forked this run.
        reader.awaitForks(Fiber.current(), this::requestCancel, this::joinThread);
        Losses.passOn(root.run, reader);
        if (Losses.endedInCancelledWork(root.run) && exit instanceof Exit.Failure<?>(var reason)) {
            Losses.note(reader, reason);
        }
        if (cancel() instanceof Exit.Failure<R>(var cause)
                && (ending() instanceof Error || Losses.isNoted(root.run, cause))) {
            throw Failures.rethrow(cause);
        }
    }

    @Override
    Fiber fiber() {
        return root.fiber();
    }

    @Override
    @Nullable
    Throwable ending() {
        return root.run.failure;
    }

    @Override
    @Nullable
    Object done() {
        return root.run.done;
    }

    private final class Root extends Fork<Object> {
        final Segment segment = new Segment(null, "run", Tally.UNNAMED, this::fiber);

        Root() {
            super(null);
        }

        @Override
        Place placeUpstreamOf(@Nullable Place downstream, Fiber fiber) {
            return segment;
        }

        @Override
        public boolean accept(Object leftover) {
            return true;
        }

        @Override
        protected StopSignal ownStopSignal() {
            return stopping;
        }

        @Override
        protected void ended() {
            segment.delivering(true);
            over.fire();
        }
    }
}
