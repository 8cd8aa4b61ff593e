package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.SinkOperator;
import java.io.IOException;
import java.net.SocketException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// One run of a connection's sink. It holds pieces back so that they leave together: until upstream waits, ends or
/// fails, until there is a batch, or until the [Sweeper] finds that they have been held too long.
final class Sending implements SinkOperator<Bytes, Long> {
    /// What becomes of the output when the sink's input has ended.
    enum Then {
        END,
        KEEP_OPEN
    }

    private static final int MOST_EXPECTED = 4096;

    private final StreamLink link;
    private final Writers writers;
    private final Then then;
    private final Outbox outbox;
    private final AtomicBoolean listed = new AtomicBoolean();
    private volatile long heldSince;
    private long written;
    private boolean complete;

    /// What was waiting after the last piece. The next batch is likely to be of the same size.
    private long waiting;

    Sending(StreamLink link, Writers writers, Then then) {
        this.link = link;
        this.writers = writers;
        this.then = then;
        this.outbox = link.outbox;
    }

    @Override
    public void start(Downstream<Bytes> out) {
        writers.sinkStarted();
    }

    @Override
    public void element(Bytes piece, Downstream<Bytes> out) throws IOException, InterruptedException {
        link.sinkGoesOn();
        waiting = outbox.hold(piece, (int) Math.min(waiting, MOST_EXPECTED));
        written += piece.size();
        if (waiting >= Unsent.BATCH) {
            outbox.drain();
        } else if (waiting == piece.size()) {
            heldSince = System.nanoTime();
            if (!listed.get() && listed.compareAndSet(false, true)) {
                link.loop.sweeper().add(this);
            }
        }
    }

    @Override
    public void idle(Downstream<Bytes> out) throws IOException {
        outbox.flush();
        link.sinkWaits();
        outbox.throwIfFailed();
    }

    @Override
    public void beforeFailure(Downstream<Bytes> out) throws InterruptedException {
        link.sinkGoesOn();
        try {
            outbox.drain();
        } catch (IOException _) {
            // The failure that follows came first, and is most often the same.
        }
    }

    @Override
    public void end(Downstream<Bytes> out) throws IOException, InterruptedException {
        link.sinkGoesOn();
        outbox.drain();
        complete = true;
        if (then == Then.END) {
            if (writers.isCutShort()) {
                throw new SocketException("the output cannot end, because another sink of this connection has failed");
            }
            outbox.end();
            outbox.drain();
        }
    }

    @Override
    public void close(Exit<@Nullable Void> exit) {
        link.sinkGoesOn();
        writers.sinkEnded(complete);
    }

    @Override
    public Long result() {
        return written;
    }

    /// Leaves the sweeper's list and flushes, unless it started to hold something after `time`.
    boolean flushIfHeldSince(long time) {
        if (heldSince - time > 0) {
            return false;
        }
        listed.set(false);
        outbox.flush();
        return true;
    }
}
