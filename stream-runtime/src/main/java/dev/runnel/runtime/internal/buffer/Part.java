package dev.runnel.runtime.internal.buffer;

import dev.runnel.runtime.Chunk;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// Neighbouring elements of a buffer that have the same claim, which the part has retained once. Parts form a list.
public final class Part<A> {
    Chunk<A> elements;
    final @Nullable Claim claim;

    @Nullable
    Part<A> next;

    /// For the reader to run when it gets here. It returns as a step does.
    @Nullable
    BooleanSupplier action;

    Part(Chunk<A> elements, @Nullable Claim claim) {
        this.elements = elements;
        this.claim = claim;
    }

    static <A> Part<A> retaining(Chunk<A> elements, @Nullable Claim claim) {
        if (claim != null) {
            claim.retain();
        }
        return new Part<>(elements, claim);
    }

    public Chunk<A> elements() {
        return elements;
    }

    public @Nullable Claim claim() {
        return claim;
    }

    public @Nullable BooleanSupplier action() {
        return action;
    }

    public @Nullable Part<A> next() {
        return next;
    }

    /// The elements of this part and of all that follow.
    public Chunk<A> joined() {
        if (next == null) {
            return elements;
        }
        Chunk.Builder<A> all = Chunk.builder();
        for (Part<A> part = this; part != null; part = part.next) {
            all.addAll(part.elements);
        }
        return all.build();
    }
}
