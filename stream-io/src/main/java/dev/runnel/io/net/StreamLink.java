package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import dev.runnel.runtime.Output;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// A link whose input is taken by one blocking reader. It holds at most one piece ahead.
///
/// - While it is *watching*, the Reactor reads each piece as it comes and wakes the reader. An exchange of request and
///   reply stays that way, and costs one read and one write.
/// - When the Reactor finds the last piece still there, it stops watching. The reader then reads for itself, with no
///   change of thread, until the socket is empty.
///
/// A sink that waits for its upstream cannot hear that the client is gone. So the link looks out on its behalf, and
/// tells its owner when that wait is in vain.
///
/// The input's lock guards the watching, and the socket's reads. It may be held while taking the outbox's, never the
/// reverse.
class StreamLink extends Link {
    /// How long a reader wants pieces.
    enum Until {
        END,
        STOP
    }

    /// Completed when the server is asked to stop.
    final CompletableFuture<Boolean> stopping = new CompletableFuture<>();

    /// Completed on the Reactor's thread, when the socket has been closed.
    final CompletableFuture<Boolean> gone = new CompletableFuture<>();

    final StreamLoop loop;
    private final Object lock = new Object();
    private boolean watching;

    /// Some run is reading.
    private boolean claimed;

    /// Its user has closed it.
    private boolean dismissed;

    /// Empty at the end, for good.
    private @Nullable Bytes held;

    /// It follows what is held, for good.
    private @Nullable IOException failure;

    /// Who waits for a piece.
    private volatile @Nullable Thread reader;

    /// Whose sink waits for its upstream.
    private volatile @Nullable Thread waitingSink;

    StreamLink(StreamLoop loop, SocketChannel channel, Limits limits) throws IOException {
        super(loop.reactor(), channel, limits);
        this.loop = loop;
    }

    /// A sink waits although the client is gone or silent. This is called on the Reactor's thread.
    void abandoned(IOException cause) {}

    /// Whether nothing else can be going on for this connection while `thread` waits.
    boolean isOwnedBy(@Nullable Thread thread) {
        return false;
    }

    final void claimInput() {
        synchronized (lock) {
            if (claimed) {
                throw new IllegalStateException("another run is reading this connection");
            }
            claimed = true;
        }
    }

    final void releaseInput() {
        synchronized (lock) {
            claimed = false;
        }
    }

    /// The next piece, which is empty at the end. Null means that the stop has come. It tells `out` before it
    /// waits.
    final @Nullable Bytes take(Output<?> out, Until until) throws IOException, InterruptedException {
        if (isOver(until)) {
            return null;
        }
        Bytes piece = poll();
        if (piece != null) {
            return piece;
        }
        idling.feed();
        reader = Thread.currentThread();
        try {
            out.idle();
            for (boolean waited = false; (piece = poll()) == null && !isOver(until); waited = true) {
                if (waited && idling.isStarved()) {
                    throw limits.idleTimeout();
                }
                LockSupport.park(this);
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
            }
            return piece;
        } finally {
            if (Thread.currentThread().equals(waitingSink)) {
                waitingSink = null; // it was waiting for this
            }
            reader = null;
        }
    }

    final void sinkWaits() {
        waitingSink = Thread.currentThread();
        if (!Thread.currentThread().equals(reader)) {
            synchronized (lock) {
                if (!claimed && held == null) {
                    startWatching();
                }
            }
        }
    }

    final void sinkGoesOn() {
        if (waitingSink != null) {
            waitingSink = null;
        }
    }

    final void announceStop() {
        stopping.complete(true);
        wake();
        hurry();
    }

    /// Fails this and every later read. False if that has been done before.
    final boolean dismiss() {
        synchronized (lock) {
            if (dismissed) {
                return false;
            }
            dismissed = true;
        }
        failInput(asIoFailure(null));
        return true;
    }

    final boolean isDismissed() {
        synchronized (lock) {
            return dismissed;
        }
    }

    @Override
    final void readable() {
        IOException unheard = null;
        synchronized (lock) {
            if (wantsPiece()) {
                readPiece();
            } else {
                watching = false;
                ignore(SelectionKey.OP_READ);
                if (claimed || dismissed || failure == null) {
                    return;
                }
                unheard = failure;
            }
        }
        Thread waiting = reader;
        if (waiting != null) {
            loop.waker().wake(waiting);
        } else if (unheard != null && isOwnedBy(waitingSink)) {
            abandoned(unheard);
        }
    }

    @Override
    final void idle() {
        if (onlyASinkWaits() && isReading() && !outbox.isBlocked()) {
            abandoned(limits.idleTimeout());
        }
        wake();
    }

    @Override
    final void outputBroke(IOException cause) {
        // What has arrived can still be read.
    }

    @Override
    final void closed(@Nullable Throwable cause) {
        try {
            if (cause != null && onlyASinkWaits()) {
                abandoned(asIoFailure(cause));
            }
        } finally {
            failInput(asIoFailure(cause));
            gone.complete(true);
        }
    }

    private boolean onlyASinkWaits() {
        // A reader comes before the wait that it announces, and leaves after it: so one that takes turns with this
        // check is seen by one of the two looks.
        boolean nobodyWasReading = reader == null;
        boolean sinkWaits = waitingSink != null;
        return nobodyWasReading && sinkWaits && reader == null;
    }

    private boolean isOver(Until until) {
        return until == Until.STOP && stopping.isDone();
    }

    /// The next piece, or null if it has not come yet.
    private @Nullable Bytes poll() throws IOException {
        synchronized (lock) {
            if (!watching && wantsPiece()) {
                readPiece();
            }
            Bytes piece = held;
            if (piece != null) {
                held = piece.isEmpty() ? piece : null;
            } else if (failure != null) {
                throw failure;
            } else {
                startWatching();
            }
            return piece;
        }
    }

    private void startWatching() {
        if (!watching) {
            watching = true;
            watch(SelectionKey.OP_READ);
        }
    }

    private void failInput(IOException cause) {
        synchronized (lock) {
            if (failure == null) {
                failure = cause;
            }
        }
        wake();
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
            if (read(buffer) != 0) {
                held = Bytes.of(buffer.flip());
            }
        } catch (IOException e) {
            failure = e;
        } finally {
            ReadBuffers.giveBack(buffer);
        }
    }
}
