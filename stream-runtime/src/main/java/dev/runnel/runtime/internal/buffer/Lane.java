package dev.runnel.runtime.internal.buffer;

import org.jspecify.annotations.Nullable;

/// One writer's share of a [Buffer]. Each lane has the whole capacity to itself, so a fast writer cannot crowd out a
/// slow one. Guarded by the buffer's lock.
public final class Lane {
    /// How often the buffer had been emptied when `count` was last right.
    long round;

    int count;

    /// The claim of an element that this lane's last write pushed out. The writer must drop it.
    @Nullable
    Claim evicted;

    public @Nullable Claim takeEvicted() {
        Claim claim = evicted;
        if (claim != null) {
            evicted = null;
        }
        return claim;
    }
}
