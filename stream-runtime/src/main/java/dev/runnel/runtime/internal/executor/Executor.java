package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Runs a [Node] on one thread at a time, with its stack on the heap.
///
/// Opening a node pushes frames and links steps from the consumer up to a source, which then calls straight through
/// the steps. A step that needs the stack (to open an inner stream, to stop, to fail) *defers* a frame and returns
/// false. Each caller up the chain defers what it had left, and returns false too. The executor then runs the deferred
/// frames in the order they were deferred, so downstream always finishes before upstream goes on.
///
/// | State | Condition | The top frame is |
/// |---|---|---|
/// | running | neither of the below | resumed |
/// | closing | `closingTo` is set, until that frame is on top | closed |
/// | failing | `failure` is set | offered an [Exception]; closed for an [Error] or a [Cancellation] |
public final class Executor {
    /// Longer chains of steps would risk the Java stack, and the JIT inlines far fewer.
    private static final int LONGEST_CHAIN = 64;

    static final Frame BOTTOM = new Frame.Marker();

    final Outlet<?> outlet;
    Fiber fiber;
    Frame top = BOTTOM;

    @Nullable
    Object done;

    @Nullable
    Throwable failure;

    @Nullable
    Frame closingTo;

    /// Null until something is lost.
    volatile @Nullable Losses losses;

    /// Null unless a boundary is downstream.
    @Nullable
    Leases leases;

    /// The innermost scope on the stack that is not a [Loan].
    @Nullable
    ScopeFrame enclosing;

    /// Who hears if the top frame is cut short.
    @Nullable
    LooseEnds<?> looseEnds;

    /// The innermost that is open.
    @Nullable
    InnerStream<?> inner;

    /// Off the stack, and free to be used again.
    @Nullable
    Rest<?> resumed;

    /// Control goes back to whoever pulls.
    boolean suspended;

    /// A stop or a failure is among the deferred frames.
    boolean unwindDeferred;

    /// It is a fork's own, or works for one. To a run inside a callback, a dismissal is a plain cancellation.
    boolean dismissible;

    /// It began inside a release, so that no cancellation is meant for it.
    private final boolean shielded;

    /// Newest first.
    private @Nullable Frame deferred;

    /// The step that the node being opened writes to.
    private Step<?, ?> inlet;

    Executor(Fiber fiber, Outlet<?> outlet) {
        this.fiber = fiber;
        this.outlet = outlet;
        this.inlet = outlet;
        this.leases = outlet.leases();
        this.looseEnds = outlet.looseEnds;
        this.shielded = fiber.isMasked();
    }

    public Fiber fiber() {
        return fiber;
    }

    /// The check before each element. If true, return at once: the stack is about to unwind.
    public boolean halted() {
        return fiber.mustStop() && cancel(null);
    }

    private boolean cancel(@Nullable Throwable cause) {
        Throwable pending = failure == null ? cause : failure;
        if (pending instanceof Exception && Losses.isNoted(this, pending)) {
            failure = Failures.combine(new Cancellation(null), pending);
        } else if (failure == null || failure instanceof Exception) {
            failure = new Cancellation(pending);
        }
        return true;
    }

    @SuppressWarnings("unchecked")
    <A> void open(Node<A> node, Step<A, ?> next) throws Exception {
        inlet = next;
        for (Node<?> opening = node; opening != null; ) {
            opening = ((Node<Object>) opening).open(this, (Step<Object, ?>) inlet);
        }
    }

    /// Opens the first node without deferring it, which saves a short run time and a waiting one stack.
    <A> void begin(Node<A> node, Step<A, ?> next) {
        try {
            if (!halted()) {
                open(node, next);
            }
        } catch (Throwable thrown) {
            caught(thrown);
        }
    }

    /// Puts `step` between `upstream` and `next`, and returns what is to be opened now.
    <A, B> @Nullable Node<A> link(Node<A> upstream, Step<A, B> step, Step<B, ?> next) {
        step.attach(this, next.depth < LONGEST_CHAIN ? next : Bounce.before(next, this));
        try {
            if (step.start()) {
                inlet = step;
                return upstream;
            }
            deferOpening(upstream, step);
        } catch (Exception e) {
            step.fail(e);
        }
        return null;
    }

    void push(Frame frame) {
        frame.below = top;
        top = frame;
    }

    /// Runs `action` when the stack comes back to where it is now, for whatever reason.
    public void onClose(Runnable action) {
        push(new Frame.Holder() {
            @Override
            void close(Executor run) {
                action.run();
            }
        });
    }

    /// Whether all is well, or the only trouble is that nobody wants more from this fork.
    boolean isContent() {
        return failure == null
                || (failure instanceof Cancellation cancellation
                        && isDismissed()
                        && cancellation.releaseFailure() == null);
    }

    boolean isDismissed() {
        return dismissible && fiber.dismissal().isGentle();
    }

    /// Runs `work` unless the run must stop, and keeps a dismissal waiting meanwhile.
    void finish(Runnable work) {
        if (dismissible) {
            fiber.dismissal().finish(work);
        } else if (!fiber.mustStop()) {
            work.run();
        }
    }

    /// Has `waiter` wait, masked, for forks that were told to go. `insist` passes a cancellation in earnest on to
    /// them.
    void awaitForks(Fiber waiter, Runnable insist, Fiber.Waits waits) {
        Runnable withdraw = shielded ? () -> {} : waiter.dismissal().onInsisted(insist);
        waiter.waitMasked(waits);
        withdraw.run();
    }

    /// Whether `other` cannot go on while this one waits: it takes turns with it, or has called it.
    public boolean holdsUp(Executor other) {
        return other.fiber.equals(fiber) || (other.fiber.isCurrent() && !other.suspended);
    }

    /// Whether the run is unwinding for a failure or a cancellation.
    public boolean isFailing() {
        return failure != null;
    }

    /// Has this executor work as a part of `parent`, which waits for it meanwhile.
    void nestIn(Executor parent) {
        leases = parent.leases;
        enclosing = parent.enclosing;
    }

    /// Ties what is written from now on to a resource, until the result is run. That runs `release` too, or leaves
    /// it to whoever handles the last of those elements beyond a boundary.
    Lease.Release lend(Lease.Release release) {
        return leases == null
                ? release
                : leases.open((by, reason) -> Losses.release(this, release, by, reason), enclosing)::close;
    }

    /// Runs `release`, and tells whether the run can go on.
    public boolean drop(Lease.Release release) {
        failure = Losses.release(this, release, fiber, failure);
        return failure == null;
    }

    /// As [#addFailure], for the failure behind a [loss][Losses].
    void addLoss(Throwable cause) {
        failure = Failures.combine(failure, cause);
        Losses.note(this, failure);
    }

    /// How the run is unwinding; a success if it is not.
    public Exit<?> exit() {
        return Failures.exit(failure);
    }

    void defer(Frame frame) {
        frame.below = deferred;
        deferred = frame;
    }

    <A> void deferOpening(Node<A> node, Step<A, ?> next) {
        defer(new Opening<>(node, next));
    }

    /// Defers closing everything above `home`, which then gets `done`.
    void stopAt(Frame home, @Nullable Object done) {
        unwindDeferred = true;
        defer(new Unwind(home, done, null));
    }

    /// Defers [#abort].
    void abortLater(@Nullable Throwable cause) {
        unwindDeferred = true;
        defer(new Unwind(BOTTOM, null, cause));
    }

    /// Defers closing everything above `home`, which is the first frame to be offered `cause`.
    void failAt(Frame home, Exception cause) {
        unwindDeferred = true;
        if (fiber.isStoppedBy(cause)) {
            cancel(cause);
        } else {
            defer(new Unwind(home, null, cause));
        }
    }

    /// Fails from the top of the stack with a failure that was not thrown on this thread, and so is no interrupt of
    /// it.
    public void fail(Throwable cause) {
        defer(new Unwind(top, null, cause));
    }

    /// Fails from here, or if the run is failing already, attaches `cause` to that failure.
    public void addFailure(Throwable cause) {
        fiber.notice(cause);
        failure = Failures.combine(failure, cause);
    }

    void recover() {
        failure = null;
    }

    /// Whether [#catchUp] can be used. A run that is pulled has to return to its caller instead.
    boolean canCatchUp() {
        return !(outlet instanceof Cursor);
    }

    /// Runs the deferred frames now, from inside a step or a source. Returns whether downstream wants more.
    boolean catchUp() {
        Frame caller = new Frame.Marker();
        push(caller);
        runDownTo(caller);
        pop();
        return failure == null && closingTo == null;
    }

    /// Runs until the end or a suspension, and tells whether it was the end.
    boolean proceed() {
        suspended = false;
        runDownTo(BOTTOM);
        if (failure instanceof Exception || (!suspended && Losses.isWorkCancelled(this))) {
            halted();
        }
        return !suspended;
    }

    /// Closes every frame, because the consumer has stopped (null) or failed.
    void abort(@Nullable Throwable cause) {
        failure = cause;
        closingTo = BOTTOM;
        proceed();
    }

    @SuppressWarnings("ReferenceEquality")
    private void runDownTo(Frame base) {
        while (true) {
            pushDeferred();
            if (top == closingTo) {
                closingTo = null;
            }
            if (top == base || suspended) {
                return;
            }
            try {
                visit(pop());
            } catch (Throwable thrown) {
                caught(thrown);
            }
        }
    }

    private void caught(Throwable thrown) {
        if (thrown instanceof Exception e && failure == null && closingTo == null) {
            failAt(top, e);
        } else {
            addFailure(thrown);
        }
    }

    private void visit(Frame frame) throws Exception {
        if (closingTo != null || (startsWork(frame) && halted())) {
            frame.close(this);
        } else if (failure == null) {
            Object value = done;
            done = null;
            frame.resume(this, value);
            if (!(frame instanceof Unwind)) {
                return;
            }
        } else if (failure instanceof Exception e) {
            frame.failed(this, e);
        } else {
            frame.close(this);
        }
        LooseEnds.reportCut(this);
    }

    /// A run that has only to stop and release is let finish, so that a cancellation cannot lose its result.
    private static boolean startsWork(Frame frame) {
        return !(frame instanceof Unwind || frame instanceof Frame.Holder);
    }

    private void pushDeferred() {
        for (Frame frame = deferred; frame != null; frame = deferred) {
            deferred = frame.below;
            push(frame);
        }
        unwindDeferred = false;
    }

    private Frame pop() {
        Frame frame = top;
        top = Objects.requireNonNull(frame.below);
        frame.below = null;
        return frame;
    }

    private static final class Opening<A> extends Frame {
        private final Node<A> node;
        private final Step<A, ?> next;

        Opening(Node<A> node, Step<A, ?> next) {
            this.node = node;
            this.next = next;
        }

        @Override
        void resume(Executor run, @Nullable Object done) throws Exception {
            run.open(node, next);
        }
    }

    private static final class Unwind extends Frame {
        private final Frame home;
        private final @Nullable Object result;
        private final @Nullable Throwable cause;

        Unwind(Frame home, @Nullable Object result, @Nullable Throwable cause) {
            this.home = home;
            this.result = result;
            this.cause = cause;
        }

        @Override
        void resume(Executor run, @Nullable Object done) {
            run.closingTo = home;
            run.done = result;
            run.failure = cause;
        }

        /// A consumer may stop short of a failure, on what was flushed before it. A loss still counts.
        @Override
        void close(Executor run) {
            if (cause != null && Losses.isNoted(run, cause)) {
                run.addLoss(cause);
            }
        }
    }
}
