package dev.runnel.kafka;

import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/// One partition, from when it is assigned to this member until it is taken away. If it comes back, that is another
/// assignment, so records and offsets left over from this one can do no harm.
///
/// It is *owned*, then *revoked*, after which it delivers nothing. A position is the offset after a record, or [#NONE],
/// and `unbroken <= handled <= delivered`. The source delivers, the end of the pipeline acknowledges, and the poller
/// revokes and commits. There is no lock, which each record would take twice: each field has one writer at a time, and
/// the source sets the first positions before any offset exists.
final class Assignment {
    static final long NONE = -1;

    final TopicPartition partition;

    private volatile long delivered = NONE;
    private long deliveredCount;

    private final AtomicLong handled = new AtomicLong(NONE);

    /// Every record before this position was acknowledged by its own offset. The poller reads it only once the
    /// pipeline has ended or is `misordered`.
    private long unbroken = NONE;

    private long unbrokenCount;
    /// Used by the end of the pipeline alone, as is `early`.
    private long handledCount;

    private final EarlyOffsets early = new EarlyOffsets();

    private volatile boolean misordered;

    private volatile boolean revoked;
    private long committed = NONE;

    Assignment(TopicPartition partition) {
        this.partition = partition;
    }

    /// Returns null if the record is now another member's to deliver.
    @Nullable
    Offset deliver(long offset) {
        // Announced before the check, so that either this sees the revocation or isSettled sees the record.
        long before = delivered;
        delivered = offset + 1;
        if (revoked) {
            delivered = before;
            return null;
        }
        if (deliveredCount == 0) {
            unbroken = offset;
            handled.set(offset);
        }
        return new Offset(this, deliveredCount++, offset);
    }

    /// If offsets come in `anyOrder`, a missing one is still to come; otherwise it was left out.
    void acknowledge(Offset offset, boolean anyOrder) {
        if (offset.index < handledCount) {
            unbroken = Math.min(unbroken, offset.value());
            misordered = true;
            throw anyOrder
                    ? EarlyOffsets.repeated(offset)
                    : new IllegalStateException("offset " + offset + " came after offset " + (handled.get() - 1)
                            + ", which commits it. Emit each offset at most once and in its partition's order,"
                            + " or use withOffsetsInAnyOrder()");
        }
        if (anyOrder && offset.index > handledCount) {
            early.add(offset);
            return;
        }
        Offset last = early.takeRunAfter(offset);
        handledCount = last.index + 1;
        handled.setRelease(last.value() + 1);
        if (offset.index == unbrokenCount) {
            unbrokenCount = handledCount;
            unbroken = last.value() + 1;
        }
    }

    void revoke() {
        revoked = true;
    }

    /// Once revoked, whether all that was delivered has been handled.
    boolean isSettled() {
        return handled.get() >= delivered;
    }

    /// What may be committed, while the pipeline runs or after its `ending`. Once offsets have gone backwards,
    /// earlier commits may have passed a record that was never handled, so this takes them back.
    long position(@Nullable Ending ending) {
        if (misordered) {
            return unbroken;
        }
        return switch (ending) {
            case DRAINED -> delivered;
            case ABANDONED -> Math.max(unbroken, committed);
            case SATISFIED -> handled.get();
            case null -> handled.get();
        };
    }

    boolean hasNews() {
        return handled.get() > committed;
    }

    void committed(long position) {
        committed = Math.max(committed, position);
    }
}
