package dev.runnel.kafka;

import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// One partition, from when it is assigned to this member until it is taken away. If it comes back, that is another
/// assignment, so records and offsets left over from this one can do no harm.
///
/// It is *owned*, then *revoked*, after which it delivers nothing. A position is the offset after a record, or [#NONE],
/// and `unbroken <= handled <= delivered`. The source delivers, the end of the pipeline acknowledges and the poller
/// commits; the lock guards every field.
final class Assignment {
    static final long NONE = -1;

    final TopicPartition partition;

    private long delivered = NONE;
    private long handled = NONE;

    /// Every record before this position was acknowledged by its own offset.
    private long unbroken = NONE;

    private long deliveredCount;
    private long unbrokenCount;
    private long committed = NONE;
    private boolean revoked;
    private boolean misordered;

    Assignment(TopicPartition partition) {
        this.partition = partition;
    }

    /// Returns null if the record is now another member's to deliver.
    synchronized @Nullable Offset deliver(long offset) {
        if (revoked) {
            return null;
        }
        if (deliveredCount == 0) {
            unbroken = offset;
            handled = offset;
        }
        delivered = offset + 1;
        return new Offset(this, deliveredCount++, offset);
    }

    synchronized void acknowledge(Offset offset) {
        if (offset.value() < handled) {
            misordered = true;
            unbroken = Math.min(unbroken, offset.value());
            throw new IllegalStateException("offset " + offset + " came after offset " + (handled - 1)
                    + ", which commits it. Emit each offset at most once and in its partition's order: use mapPar or"
                    + " mapParByKey, not mapParUnordered, merge or a concurrent flatMap");
        }
        handled = offset.value() + 1;
        if (offset.index == unbrokenCount) {
            unbrokenCount++;
            unbroken = handled;
        }
        if (revoked) {
            notifyAll();
        }
    }

    synchronized void revoke() {
        revoked = true;
    }

    /// Once revoked, waits a while for all that was delivered to be handled, and tells whether it is.
    synchronized boolean settlesWithin(long nanos) throws InterruptedException {
        if (handled < delivered) {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
        }
        return handled >= delivered;
    }

    /// What may be committed, while the pipeline runs or after its `ending`. Once offsets have gone backwards,
    /// earlier commits may have passed a record that was never handled, so this takes them back.
    synchronized long position(@Nullable Ending ending) {
        if (misordered) {
            return unbroken;
        }
        return switch (ending) {
            case DRAINED -> delivered;
            case ABANDONED -> Math.max(unbroken, committed);
            case SATISFIED -> handled;
            case null -> handled;
        };
    }

    synchronized boolean hasNews() {
        return handled > committed;
    }

    synchronized void committed(long position) {
        committed = Math.max(committed, position);
    }
}
