package dev.runnel.io.net;

import java.nio.channels.CancelledKeyException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.SelectableChannel;
import org.jspecify.annotations.Nullable;

/// An [EventHandler]'s place in a [Reactor]. Any thread may use it. Operations are the bits of
/// [java.nio.channels.SelectionKey].
public final class Registration {
    // It is active, then ending (from any thread; the first reason counts), then detached (on the Reactor's thread).
    // The monitor guards the writes of `wanted` and `ending`. The demultiplexer is told on the Reactor's thread, and
    // always of the latest `wanted`, so it does not matter in which order those tasks run.

    private record Ending(boolean closes, @Nullable Throwable failure) {}

    final SelectableChannel channel;
    private final Reactor reactor;
    private final EventHandler handler;
    private volatile int wanted;
    private volatile @Nullable Ending ending;
    private Demultiplexer.@Nullable Watch watch;

    Registration(Reactor reactor, EventHandler handler, SelectableChannel channel, int operations) {
        this.reactor = reactor;
        this.handler = handler;
        this.channel = channel;
        this.wanted = valid(operations);
    }

    /// Also waits for `operations`.
    public void watch(int operations) {
        change(valid(operations), 0);
    }

    /// No longer waits for `operations`.
    public void ignore(int operations) {
        change(0, valid(operations));
    }

    /// Whether it has neither been closed nor unregistered, nor failed.
    public boolean isActive() {
        return ending == null;
    }

    /// Detaches the handler and closes its channel, soon, on the Reactor's thread. Close a registered channel this
    /// way: the Reactor cannot see a channel being closed, except in a call of its handler.
    public void close() {
        end(new Ending(true, null));
    }

    /// Detaches the handler, soon, and leaves its channel open. From [EventHandler#detached] on, the channel can be
    /// registered again or made blocking.
    public void unregister() {
        end(new Ending(false, null));
    }

    private int valid(int operations) {
        if ((operations & ~channel.validOps()) != 0) {
            throw new IllegalArgumentException("operations must be among the channel's valid operations, "
                    + channel.validOps() + ", but are " + operations);
        }
        return operations;
    }

    private void change(int added, int removed) {
        synchronized (this) {
            int changed = (wanted | added) & ~removed;
            if (changed == wanted) {
                return;
            }
            wanted = changed;
        }
        reactor.runOrPost(this::applyInterest);
    }

    private void applyInterest() {
        if (watch != null && isActive()) {
            try {
                watch.interest(wanted);
            } catch (CancelledKeyException _) {
                close();
            }
        }
    }

    void attach(Demultiplexer demultiplexer) {
        if (!isActive()) {
            return;
        }
        try {
            watch = demultiplexer.watch(channel, this::dispatch);
            applyInterest();
        } catch (ClosedChannelException _) {
            close();
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    private void dispatch(int ready) {
        int operations = ready & wanted;
        if (operations == 0 || !isActive()) {
            return;
        }
        try {
            handler.ready(this, operations);
            if (!channel.isOpen()) {
                close();
            }
        } catch (Throwable failure) {
            fail(failure);
        }
    }

    private void fail(Throwable failure) {
        end(new Ending(true, failure));
        reactor.report(failure);
    }

    /// Always a task of its own, so that no handler is called from within its own call.
    private void end(Ending reason) {
        if (settle(reason)) {
            reactor.post(this::detach);
        }
    }

    private synchronized boolean settle(Ending reason) {
        boolean first = ending == null;
        if (first) {
            ending = reason;
        }
        return first;
    }

    void detach() {
        settle(new Ending(true, null));
        Ending reason = ending;
        if (reason != null && reactor.forget(this)) {
            if (watch != null) {
                reactor.guarded(watch::cancel);
            }
            reactor.guarded(() -> handler.detached(reason.failure));
            if (reason.closes) {
                reactor.guarded(channel::close);
            }
        }
    }
}
