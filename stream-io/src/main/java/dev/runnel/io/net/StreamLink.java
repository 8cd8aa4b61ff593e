package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// A link whose input is taken by one blocking reader. It holds at most one piece ahead.
///
/// - While it is *watching*, the Reactor reads each piece as it comes and wakes the reader. An exchange of request and
///   reply stays that way, and costs one read and one write.
/// - When the Reactor finds the last piece still there, it stops watching. The reader then reads for itself, with no
///   change of thread, until the socket is empty.
///
/// The input's lock guards that, and the socket's reads. It may be held while taking the outbox's, never the reverse.
final class StreamLink extends Link {
    final StreamLoop loop;
    private final Object lock = new Object();
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean watching;

    /// Empty at the end, for good.
    private @Nullable Bytes held;

    /// It follows what is held, for good.
    private @Nullable IOException failure;

    private volatile @Nullable Thread reader;

    StreamLink(StreamLoop loop, SocketChannel channel, Endpoint.Limits limits) throws IOException {
        super(loop.reactor(), channel, limits);
        this.loop = loop;
    }

    /// The next piece, which is empty at the end, or null if it has not come yet.
    @Nullable
    Bytes poll() throws IOException {
        synchronized (lock) {
            if (!watching && wantsPiece()) {
                readPiece();
            }
            Bytes piece = held;
            if (piece != null) {
                held = piece.isEmpty() ? piece : null;
            } else if (failure != null) {
                throw failure;
            } else if (!watching) {
                watching = true;
                watch(SelectionKey.OP_READ);
            }
            return piece;
        }
    }

    Bytes take() throws IOException, InterruptedException {
        idling.feed();
        reader = Thread.currentThread();
        try {
            Bytes piece = poll();
            while (piece == null) {
                LockSupport.park(this);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                piece = poll();
                if (piece == null && idling.isStarved()) {
                    throw idleTimeout();
                }
            }
            return piece;
        } finally {
            reader = null;
        }
    }

    /// Fails this and every later read.
    void failInput(IOException cause) {
        synchronized (lock) {
            if (failure == null) {
                failure = cause;
            }
        }
        wake();
    }

    void awaitClosed() throws InterruptedException {
        closed.await();
    }

    @Override
    void readable() {
        synchronized (lock) {
            if (!wantsPiece()) {
                watching = false;
                ignore(SelectionKey.OP_READ);
                return;
            }
            readPiece();
        }
        Thread waiting = reader;
        if (waiting != null) {
            loop.waker().add(waiting);
        }
    }

    @Override
    void idle() {
        wake();
    }

    @Override
    void outputBroke(IOException cause) {
        // What has arrived can still be read.
    }

    @Override
    void closed(@Nullable Throwable cause) {
        failInput(asIoFailure(cause));
        closed.countDown();
    }

    private void wake() {
        LockSupport.unpark(reader);
    }

    private boolean wantsPiece() {
        return held == null && failure == null;
    }

    private void readPiece() {
        ByteBuffer buffer = ReadBuffers.borrow();
        try {
            int count = channel.read(buffer);
            if (count < 0) {
                outbox.throwIfFailed(); // a write may have used up the error of a reset, which then reads as an end
            }
            if (count != 0) {
                held = Bytes.of(buffer.flip());
                idling.feed();
            }
        } catch (IOException e) {
            failure = e;
        } finally {
            ReadBuffers.giveBack(buffer);
        }
    }
}
