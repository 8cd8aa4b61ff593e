package dev.runnel.internal;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.executor.HoldingStep;

/// A step that collects elements into groups, and whose open group can be emitted early.
public abstract class Batching<A> extends HoldingStep<A, Chunk<A>> {
    final Chunk.Builder<A> group = Chunk.builder();
    private long emitted;

    /// Emits the open group, if it has elements.
    public abstract boolean emit();

    public final boolean isEmpty() {
        return group.size() == 0;
    }

    /// Changes whenever an open group is emitted.
    public final long emitted() {
        return emitted;
    }

    final Chunk<A> takeGroup() {
        emitted++;
        return group.build();
    }

    @Override
    protected final void flush() {
        emit();
    }
}
