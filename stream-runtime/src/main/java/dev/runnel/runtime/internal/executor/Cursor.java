package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/// Pulls a node. The node runs in an executor of its own, on the puller's thread, and is suspended at each write.
sealed class Cursor<A> extends Outlet<A> permits Feed {
    final Inbox<A> written = new Inbox<>(this);

    /// The executor that pulled last. It lends its fiber, and its way to wait for input.
    Executor puller;

    private boolean wentIdle;

    Cursor(Executor puller, Node<A> node, @Nullable Step<?, ?> served) {
        super(served);
        this.puller = puller;
        this.consumer = puller;
        this.innerOfConsumer = puller.inner;
        this.run = new Executor(puller.fiber, this);
        run.nestIn(puller);
        run.dismissible = puller.dismissible;
        run.deferOpening(node, this);
    }

    /// A cursor that is closed when the stack of `puller` comes back to where it is now.
    static <A> Cursor<A> closedWith(Executor puller, Node<A> node, Step<?, ?> served) {
        Cursor<A> cursor = new Cursor<>(puller, node, served);
        cursor.closeWithPuller();
        return cursor;
    }

    final void closeWithPuller() {
        Executor owner = puller;
        owner.onClose(() -> abort(owner));
    }

    /// The next element, or null at the end. Throws the node's failure.
    final @Nullable A next() {
        while (true) {
            A element = written.poll();
            if (element != null) {
                return element;
            }
            if (written.hasEnded()) {
                written.ending();
                return null;
            }
            advance(puller);
        }
    }

    /// Runs the node until it writes, ends or starves. Returns false if it only announced a wait.
    final boolean advance(Executor by) {
        workFor(by);
        wentIdle = false;
        if (run.proceed()) {
            written.end(run.done, run.failure);
        }
        return !wentIdle;
    }

    /// Closes the node for the reason that `closer` has, and passes on what its releases throw.
    final void abort(Executor closer) {
        if (!written.hasEnded()) {
            workFor(closer);
            written.close();
            if (!written.isEmpty()) {
                run.push(new Frame.Marker()); // what is unread is cut short, even if nothing else is left to close
            }
            closer.drop((_, failure) -> {
                run.abort(failure);
                return run.failure;
            });
        }
    }

    @SuppressWarnings("ReferenceEquality")
    final void workFor(Executor by) {
        if (puller != by || run.fiber != by.fiber) {
            puller = by;
            consumer = by;
            run.fiber = by.fiber;
            run.leases = by.leases;
        }
    }

    @Override
    public final boolean accept(A element) {
        written.put(element);
        return suspend();
    }

    @Override
    public final boolean acceptAll(Chunk<A> chunk, int from) {
        written.putAll(chunk, from);
        return suspend();
    }

    @Override
    protected final boolean idle() {
        wentIdle = true;
        return suspend();
    }

    @Override
    boolean awaitInput(Fiber reader) {
        return puller.outlet.awaitInput(reader);
    }

    private boolean suspend() {
        run.suspended = true;
        return false;
    }
}
