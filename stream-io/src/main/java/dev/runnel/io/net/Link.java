package dev.runnel.io.net;

import dev.runnel.runtime.function.ThrowingRunnable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// A connected socket on a [Reactor]: its output, its timeouts and its closing. A subclass reads it.
///
/// It is *open*, then maybe *finishing*, then *closed*. While finishing it sends the rest and the end, and if it has
/// sent anything it *lingers*: it drops input until that ends too. Input to a closed socket would reset it, and destroy
/// output still on its way. A link that closes before its output has ended does reset, so that the other side cannot
/// take a part for the whole.
abstract class Link implements EventHandler {
    /// For the last bytes to cross a network.
    private static final long ROUND_TRIP_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    final Reactor reactor;
    final SocketChannel channel;
    final Limits limits;
    final SocketAddress remote;
    final Outbox outbox = new Outbox(this);
    final Watchdog idling;

    @SuppressWarnings("NullAway.Init") // open() comes first
    private volatile Registration registration;

    /// The first reason to abort. Guarded by the monitor.
    private @Nullable Throwable failure;

    // Used on the Reactor's thread alone.
    boolean inputEnded;
    private boolean finishing;
    private boolean hurried;
    private @Nullable Timer lingering;

    Link(Reactor reactor, SocketChannel channel, Limits limits) throws IOException {
        this.reactor = reactor;
        this.channel = channel;
        this.limits = limits;
        this.remote = channel.getRemoteAddress();
        this.idling = new Watchdog(reactor.timers()) {
            @Override
            long limit() {
                return Link.this.limits.idleNanos;
            }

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

    /// Reads what has come, and gives the count, or -1 at the end.
    final int read(ByteBuffer buffer) throws IOException {
        int count = channel.read(buffer);
        if (count > 0) {
            idling.feed();
        } else if (count < 0) {
            outbox.throwIfFailed(); // a write may have used up the error of a reset, which then reads as an end
        }
        return count;
    }

    /// Whether input is still for the subclass. Only the Reactor's thread may ask.
    final boolean isReading() {
        return !finishing && registration.isActive();
    }

    /// Closes once the output has been sent, and the input has ended or the linger time is over.
    final void finish() {
        outbox.end();
        reactor.runOrPost(this::startFinishing);
    }

    /// Lingers only while output may be on its way, because the server is stopping. On the Reactor's thread only.
    final void hurry() {
        hurried = true;
        if (lingering != null) {
            linger();
        }
    }

    /// Aborts, unless the output is complete and must still arrive. Returns true if it is.
    final boolean giveUp(@Nullable Throwable cause) {
        if (!outbox.hasEnded()) {
            abort(cause);
            return false;
        }
        blame(cause);
        finish();
        return true;
    }

    /// Closes at once. `cause` is null if nothing went wrong.
    final void abort(@Nullable Throwable cause) {
        blame(cause);
        registration.close();
        outbox.fail(asIoFailure(cause)); // no later write, or end, may hide the gap
    }

    final void guarded(ThrowingRunnable action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            giveUp(thrown);
        }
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

    private synchronized void blame(@Nullable Throwable cause) {
        if (failure == null && registration.isActive()) {
            failure = cause;
        }
    }

    private void startFinishing() {
        if (isReading()) {
            finishing = true;
            watch(SelectionKey.OP_READ);
            guarded(this::dropInput);
        }
    }

    private void dropInput() throws IOException {
        ByteBuffer buffer = ReadBuffers.borrow();
        try {
            inputEnded = channel.read(buffer) < 0;
        } catch (IOException _) {
            inputEnded = true; // nobody wants the input any more, and the output has its own failure
        } finally {
            ReadBuffers.giveBack(buffer);
        }
        if (inputEnded) {
            ignore(SelectionKey.OP_READ);
        }
        closeIfFinished();
    }

    private void closeIfFinished() throws IOException {
        outbox.throwIfFailed();
        if (!outbox.hasEnded()) {
            return;
        }
        if (inputEnded || !outbox.hasSent()) {
            registration.close();
        } else if (lingering == null) {
            linger();
        }
    }

    private void linger() {
        long now = reactor.timers().now();
        long nanos = limits.lingerNanos;
        if (lingering != null) {
            nanos = lingering.deadline - now;
            lingering.cancel();
        }
        if (hurried) {
            nanos = Math.min(nanos, outbox.deliveredAt() + ROUND_TRIP_NANOS - now);
        }
        lingering = reactor.timers().add(Math.max(0, nanos), registration::close);
    }
}
