package dev.runnel.runtime.internal.buffer;

import dev.runnel.runtime.Chunk;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Room at the end of a [Buffer] that one lane fills without the lock, for one compare-and-set an element.
///
/// A slot is *free*, then holds an element or the *seal*, for good. The used slots form a prefix, and nothing comes
/// after the seal. A writer that loses a slot to the seal has written nothing, and takes the lock instead.
final class Strip<A> {
    private static final VarHandle SLOT = MethodHandles.arrayElementVarHandle(Object[].class);
    private static final Object SEAL = new Object();

    final @Nullable Lane lane;
    private final @Nullable Claim claim;
    private final Object[] slots;

    /// No slot before this one is free. Racing writers may set it back, which only costs a search.
    private final AtomicInteger used = new AtomicInteger(1);

    Strip(A first, int length, @Nullable Claim claim, @Nullable Lane lane) {
        this.lane = lane;
        this.claim = claim;
        this.slots = new Object[length];
        slots[0] = first;
    }

    @SuppressWarnings("ReferenceEquality")
    boolean append(A element, @Nullable Claim claim, @Nullable Lane lane) {
        if (claim != this.claim || lane != this.lane) {
            return false;
        }
        int index = fill(element);
        if (index < 0 || index == slots.length) {
            return false;
        }
        used.setRelease(index + 1);
        return true;
    }

    /// Returns the elements. Call it once.
    @SuppressWarnings("unchecked")
    Chunk<A> seal() {
        return (Chunk<A>) Chunk.copyOf(Arrays.asList(slots).subList(0, fill(SEAL)));
    }

    int sizeHint() {
        return used.getOpaque();
    }

    /// Puts `value` in the first free slot and returns its index: the length if there is none, and -1 if sealed.
    @SuppressWarnings("ReferenceEquality")
    private int fill(Object value) {
        for (int index = used.getAcquire(); index < slots.length; index++) {
            Object found = SLOT.compareAndExchange(slots, index, (Object) null, value);
            if (found == null) {
                return index;
            }
            if (found == SEAL) {
                return -1;
            }
        }
        return slots.length;
    }
}
