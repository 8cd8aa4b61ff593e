package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.SinkOperator;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// One run of a connection's sink. It holds pieces back so that they leave together: until upstream waits, ends or
/// fails, until there is a batch, or until the [Sweeper] finds that they have been held too long.
final class Sending implements SinkOperator<Bytes, Long> {
    private final StreamLink link;
    private final Outbox outbox;
    private final AtomicBoolean listed = new AtomicBoolean();
    private volatile long heldSince;
    private long written;
    private boolean complete;

    Sending(StreamLink link) {
        this.link = link;
        this.outbox = link.outbox;
    }

    @Override
    public void start(Downstream<Bytes> out) {
        outbox.sinkStarted();
    }

    @Override
    public void element(Bytes piece, Downstream<Bytes> out) throws IOException, InterruptedException {
        link.sinkGoesOn();
        long waiting = outbox.hold(piece);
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
    }

    @Override
    public void close(Exit<@Nullable Void> exit) {
        link.sinkGoesOn();
        if (!complete) {
            outbox.cutShort();
        }
        outbox.sinkEnded();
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
