package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import java.io.IOException;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The output of a [Link]. Any thread may add to it and flush it, and neither blocks: what the socket does not take is
/// sent by the Reactor when there is room.
///
/// - It is *open*, then *ending* while the rest is sent, then *ended*. Until it has ended, it can become *failed*,
///   which drops the rest.
/// - It is *blocked* from a write that the socket did not take whole until all is sent. Only then does the Reactor
///   watch for room, and does the write timeout count.
///
/// The monitor guards everything, the socket's writes included. Writers wait on it for their bytes to leave.
final class Outbox {
    /// The system does not tell what it has yet to deliver. A slow peer is taken to get 64 KB a second.
    private static final long NANOS_PER_BYTE = TimeUnit.SECONDS.toNanos(1) / (64 * 1024);

    /// The system holds some 4 MB at most.
    private static final long LONGEST_DELIVERY = 4 * 1024 * 1024 * NANOS_PER_BYTE;

    private final Link link;

    /// Null while nothing is waiting, so that an idle connection holds no buffer.
    private @Nullable Unsent unsent;

    private long sent;

    /// When even a slow peer should have what was sent.
    private long deliveredAt;

    private volatile boolean blocked;
    private boolean ending;
    private boolean ended;
    private @Nullable IOException failure;
    private @Nullable Watchdog stalling;

    Outbox(Link link) {
        this.link = link;
    }

    boolean isBlocked() {
        return blocked;
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    synchronized boolean isOpen() {
        return failure == null && !ending;
    }

    synchronized long size() {
        return unsent == null ? 0 : unsent.size();
    }

    synchronized boolean hasSent() {
        return sent > 0;
    }

    synchronized long deliveredAt() {
        return deliveredAt;
    }

    /// Adds `piece` without sending it, and tells how much is waiting now. If it starts a batch, that gets room for
    /// `expected` bytes.
    synchronized long hold(Bytes piece, int expected) throws IOException {
        throwIfFailed();
        if (ending) {
            throw new SocketException("the output of this connection has ended");
        }
        return add(piece, expected);
    }

    /// Sends `piece` now, as far as there is room. False means that it is too late.
    synchronized boolean send(Bytes piece) {
        if (!isOpen()) {
            return false;
        }
        add(piece, 0);
        flush();
        return failure == null;
    }

    /// As for a piece, but a native buffer is copied only as far as the socket does not take it.
    synchronized boolean send(ByteBuffer data) {
        if (!isOpen() || !data.isDirect() || unsent != null) {
            return send(Bytes.of(data));
        }
        int position = data.position();
        try {
            count(link.channel.write(data));
            return !data.hasRemaining() || send(Bytes.of(data));
        } catch (IOException e) {
            broke(e);
            return false;
        } finally {
            data.position(position);
        }
    }

    synchronized void flush() {
        if (!blocked) {
            push();
        }
    }

    /// Flushes, and waits until the socket has taken all that was added so far.
    synchronized void drain() throws IOException, InterruptedException {
        throwIfFailed();
        long target = sent + size();
        flush();
        while (sent < target && failure == null) {
            wait();
        }
        if (sent < target) {
            throwIfFailed();
        }
    }

    /// Sends the rest, and then the end.
    synchronized void end() {
        ending = true;
        flush();
    }

    /// Writes what the socket takes, also while blocked.
    synchronized void push() {
        if (failure != null || ended) {
            return;
        }
        try {
            if (unsent != null) {
                count(unsent.writeTo(link.channel));
                unsent = unsent.size() > 0 ? unsent : null;
            }
            if (blocked) {
                notifyAll();
            }
            setBlocked(unsent != null);
            if (ending && !blocked) {
                link.channel.shutdownOutput();
                ended = true;
            }
        } catch (IOException e) {
            broke(e);
        }
    }

    synchronized void throwIfFailed() throws IOException {
        if (failure != null) {
            throw failure;
        }
    }

    synchronized void fail(IOException cause) {
        if (failure == null && !ended) {
            failure = cause;
            unsent = null;
            setBlocked(false);
            notifyAll();
        }
    }

    synchronized void stopWatchdog() {
        if (stalling != null) {
            stalling.stop();
        }
    }

    private long add(Bytes piece, int expected) {
        if (unsent == null) {
            unsent = new Unsent(expected);
        }
        unsent.add(piece);
        return unsent.size();
    }

    private void broke(IOException cause) {
        fail(cause);
        link.outputBroke(cause);
    }

    private void count(long bytes) {
        if (bytes > 0) {
            sent += bytes;
            long now = link.idling.feed();
            deliveredAt = Math.min(Math.max(deliveredAt, now) + bytes * NANOS_PER_BYTE, now + LONGEST_DELIVERY);
            if (blocked && stalling != null) {
                stalling.feed();
            }
        }
    }

    private void setBlocked(boolean now) {
        if (now && !blocked) {
            blocked = true;
            if (stalling == null) {
                stalling = new Watchdog(link.reactor.timers()) {
                    @Override
                    long limit() {
                        return link.limits.writeNanos;
                    }

                    @Override
                    void bark() {
                        stalled();
                    }
                };
            }
            stalling.start();
            link.watch(SelectionKey.OP_WRITE);
        } else if (blocked && !now) {
            blocked = false;
            link.ignore(SelectionKey.OP_WRITE);
        }
    }

    private void stalled() {
        // The system announces room only when there is a lot of it, so a slow reader may have made some.
        if (blocked) {
            link.writable();
        }
        if (isStalled()) {
            link.abort(link.limits.writeTimeout());
        }
    }

    private synchronized boolean isStalled() {
        return blocked && stalling != null && stalling.isStarved();
    }
}
