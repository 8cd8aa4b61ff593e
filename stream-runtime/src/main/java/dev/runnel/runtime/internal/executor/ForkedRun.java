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
        root.start(Fiber.current(), Node.widen(node));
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

    /// Keeps the failure of a release one, when it reaches `reader` through a queue.
    public void passReleaseFailureTo(Executor reader) {
        reader.onClose(() -> {
            if (reader.failure != null && root.run != null && reader.failure.equals(root.run.releaseFailure)) {
                reader.releaseFailure = reader.failure;
            }
        });
    }

    /// Closes a run whose readers have been told of its exception, or have left: the last was `reader`, with
    /// `exit`. What a release threw is thrown as it is, and so is an [Error].
    public void abandon(Executor reader, Exit<?> exit) {
        if (exit instanceof Exit.Success || (exit instanceof Exit.Cancelled && reader.isDismissed())) {
            dismissFor(reader);
        }
        if (cancel() instanceof Exit.Failure<R>(var cause)
                && (root.run.failure instanceof Error || root.run.hasFailedInARelease())) {
            throw Failures.rethrow(cause);
        }
    }

    /// Beyond a boundary, the one who waits need not be `reader`, nor whoever forked this run.
    private void dismissFor(Executor reader) {
        Fiber waiter = Fiber.current();
        fiber().dismissal().dismiss();
        reader.awaitForks(waiter, this::requestCancel, this::joinThread);
        if (fiber().hasLostWork()) {
            waiter.noteLostWork();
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
