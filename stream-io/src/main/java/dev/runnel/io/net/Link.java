package dev.runnel.io.net;

import dev.runnel.runtime.function.ThrowingRunnable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/// A connected socket on a [Reactor]: its output, its timeouts and its closing. A subclass reads it.
///
/// It is *open*, then maybe *finishing*, then *closed*. While finishing it sends the rest and the end, and drops input
/// until that ends too: to close a socket with unread input would reset it, and destroy output still on its way. A link
/// that closes before its output has ended does reset, so that the other side cannot take a part for the whole.
abstract class Link implements EventHandler {
    final Reactor reactor;
    final SocketChannel channel;
    final Endpoint.Limits limits;
    final SocketAddress remote;
    final Outbox outbox = new Outbox(this);
    final Watchdog idling;

    @SuppressWarnings("NullAway.Init") // open() comes first
    private volatile Registration registration;

    /// The first reason to abort. Guarded by the monitor.
    private @Nullable Throwable failure;

    // Used on the Reactor's thread alone.
    private boolean finishing;
    private boolean awaitsInputEnd;
    private @Nullable Timer lingering;

    Link(Reactor reactor, SocketChannel channel, Endpoint.Limits limits) throws IOException {
        this.reactor = reactor;
        this.channel = channel;
        this.limits = limits;
        this.remote = channel.getRemoteAddress();
        this.idling = new Watchdog(reactor.timers(), limits.idleNanos) {
            @Override
            void bark() {
                idle();
            }
        };
    }

    // These are called on the Reactor's thread.

    abstract void readable() throws Exception;

    /// The output was blocked, and is not any more.
    void drained() throws Exception {}

    /// No byte has moved for the idle timeout.
    abstract void idle();

    abstract void closed(@Nullable Throwable failure);

    /// A write has failed. This is called on any thread, under the lock of the outbox.
    abstract void outputBroke(IOException cause);

    final void open() throws IOException {
        if (remote instanceof InetSocketAddress) {
            channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
            channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
        }
        registration = reactor.register(this, 0);
        idling.start();
    }

    final void watch(int operations) {
        registration.watch(operations);
    }

    final void ignore(int operations) {
        registration.ignore(operations);
    }

    /// Whether input is still for the subclass. Only the Reactor's thread may ask.
    final boolean isReading() {
        return !finishing && registration.isActive();
    }

    /// Closes once the output has been sent, and the input has ended or the linger time is over.
    final void finish() {
        outbox.end();
        reactor.runOrPost(() -> startFinishing(limits.lingerNanos > 0));
    }

    /// Closes once the output has been sent.
    final void finishWithoutLinger() {
        outbox.end();
        reactor.runOrPost(() -> startFinishing(false));
    }

    /// Closes at once. `cause` is null if nothing went wrong.
    final void abort(@Nullable Throwable cause) {
        synchronized (this) {
            if (failure == null && registration.isActive()) {
                failure = cause;
            }
        }
        registration.close();
        outbox.fail(asIoFailure(cause)); // no later write, or end, may hide the gap
    }

    final void guarded(ThrowingRunnable action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            abort(thrown);
        }
    }

    final SocketTimeoutException idleTimeout() {
        return Watchdog.timeout("the connection has been idle for", limits.idleNanos, "withIdleTimeout");
    }

    final void writable() {
        outbox.push();
        if (finishing) {
            guarded(this::closeIfFinished);
        } else if (isReading() && !outbox.isBlocked()) {
            guarded(this::drained);
        }
    }

    @Override
    public final SelectableChannel channel() {
        return channel;
    }

    @Override
    public final void ready(Registration self, int operations) {
        if ((operations & SelectionKey.OP_WRITE) != 0) {
            writable();
        }
        if ((operations & SelectionKey.OP_READ) != 0 && self.isActive()) {
            guarded(finishing ? this::dropInput : this::readable);
        }
    }

    @Override
    public final void detached(@Nullable Throwable thrown) throws IOException {
        idling.stop();
        if (lingering != null) {
            lingering.cancel();
        }
        Throwable cause;
        synchronized (this) {
            cause = thrown == null ? failure : thrown;
        }
        outbox.fail(asIoFailure(cause));
        outbox.stopWatchdog();
        try (channel) {
            if (!outbox.hasEnded() && remote instanceof InetSocketAddress && channel.isOpen()) {
                channel.setOption(StandardSocketOptions.SO_LINGER, 0);
            }
        } finally {
            closed(cause);
        }
    }

    /// What a read or write of a closed link throws.
    static IOException asIoFailure(@Nullable Throwable cause) {
        return cause instanceof IOException io ? io : new SocketException("the connection is closed", cause);
    }

    private void startFinishing(boolean linger) {
        if (isReading()) {
            finishing = true;
            awaitsInputEnd = linger;
            watch(SelectionKey.OP_READ);
            guarded(this::dropInput);
        }
    }

    private void dropInput() throws IOException {
        boolean inputEnded;
        ByteBuffer buffer = ReadBuffers.borrow();
        try {
            inputEnded = channel.read(buffer) < 0;
        } catch (IOException _) {
            inputEnded = true; // nobody wants the input any more, and the output has its own failure
        } finally {
            ReadBuffers.giveBack(buffer);
        }
        if (inputEnded) {
            awaitsInputEnd = false;
            ignore(SelectionKey.OP_READ);
        }
        closeIfFinished();
    }

    private void closeIfFinished() throws IOException {
        outbox.throwIfFailed();
        if (!outbox.hasEnded()) {
            return;
        }
        if (!awaitsInputEnd) {
            registration.close();
        } else if (lingering == null) {
            lingering = reactor.timers().add(limits.lingerNanos, registration::close);
        }
    }
}
