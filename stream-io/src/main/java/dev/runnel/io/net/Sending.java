package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.SinkOperator;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;

/// One run of a connection's sink. It holds pieces back so that they leave together: until upstream waits, ends or
/// fails, until there is a batch, or until the [Sweeper] finds that they have been held too long.
final class Sending implements SinkOperator<Bytes, Long> {
    private final Outbox outbox;
    private final Sweeper sweeper;
    private final AtomicBoolean listed = new AtomicBoolean();
    private volatile long heldSince;
    private long written;

    Sending(Outbox outbox, Sweeper sweeper) {
        this.outbox = outbox;
        this.sweeper = sweeper;
    }

    @Override
    public void element(Bytes piece, Downstream<Bytes> out) throws IOException, InterruptedException {
        long waiting = outbox.hold(piece);
        written += piece.size();
        if (waiting >= Unsent.BATCH) {
            outbox.drain();
        } else if (waiting == piece.size()) {
            heldSince = System.nanoTime();
            if (!listed.get() && listed.compareAndSet(false, true)) {
                sweeper.add(this);
            }
        }
    }

    @Override
    public void idle(Downstream<Bytes> out) throws IOException {
        outbox.flush();
        outbox.throwIfFailed();
    }

    @Override
    public void beforeFailure(Downstream<Bytes> out) throws InterruptedException {
        try {
            outbox.drain();
        } catch (IOException _) {
            // The failure that follows came first, and is most often the same.
        }
    }

    @Override
    public void end(Downstream<Bytes> out) throws IOException, InterruptedException {
        outbox.drain();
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
