package dev.runnel.runtime.internal.buffer;

import dev.runnel.runtime.Chunk;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The contents of a [Buffer]. Chunks go through uncopied, and single elements gather into chunks. Not thread-safe.
final class Parts<A> {
    private final Chunk.Builder<A> gathering = Chunk.builder();
    private @Nullable Part<A> first;
    private @Nullable Part<A> last;

    /// Whether `last` is still to get its elements from `gathering`.
    private boolean open;

    /// How many elements of `first` have been removed one by one.
    private int gone;

    private int size;

    int size() {
        return size;
    }

    boolean isEmpty() {
        return first == null;
    }

    @SuppressWarnings("ReferenceEquality")
    void add(A element, @Nullable Claim claim) {
        if (!open || Objects.requireNonNull(last).claim != claim || gathering.size() == Chunk.DEFAULT_SIZE) {
            reserve(claim);
            open = true;
        }
        gathering.add(element);
        size++;
    }

    void addAll(Chunk<A> elements, @Nullable Claim claim) {
        append(Part.retaining(elements, claim));
    }

    /// Adds a part whose elements come later.
    void reserve(@Nullable Claim claim) {
        addAll(Chunk.empty(), claim);
    }

    void fill(Chunk<A> elements) {
        Objects.requireNonNull(last).elements = elements;
        size += elements.size();
    }

    void append(Part<A> part) {
        seal();
        if (last == null) {
            first = part;
        } else {
            last.next = part;
        }
        last = part;
        size += part.elements.size();
    }

    /// Removes the first element, whose claim is returned.
    @Nullable
    Claim evict() {
        if (Objects.requireNonNull(first).claim != null) {
            return Objects.requireNonNull(remove(1)).claim;
        }
        removeElement();
        return null;
    }

    /// Removes the first element, which must have no claim.
    A removeElement() {
        Part<A> part = Objects.requireNonNull(first);
        if (part.next == null) {
            seal();
        }
        A element = part.elements.get(gone++);
        size--;
        if (gone == part.elements.size()) {
            gone = 0;
            first = part.next;
            last = first == null ? null : last;
        }
        return element;
    }

    /// Removes the first `count` elements, or everything if there are no more than that.
    @Nullable
    Part<A> remove(int count) {
        if (gone > 0) {
            Part<A> front = Objects.requireNonNull(first);
            front.elements = front.elements.drop(gone);
            gone = 0;
        }
        if (size > count) {
            return removeFront(count);
        }
        seal();
        Part<A> all = first;
        first = null;
        last = null;
        size = 0;
        return all;
    }

    private Part<A> removeFront(int count) {
        Part<A> front = removeOne(count);
        int missing = count - front.elements.size();
        for (Part<A> end = front; missing > 0; missing -= end.elements.size()) {
            Part<A> more = removeOne(missing);
            end.next = more;
            end = more;
        }
        size -= count;
        return front;
    }

    /// Removes the first part, or `most` of its elements. Something is always left.
    private Part<A> removeOne(int most) {
        Part<A> part = Objects.requireNonNull(first);
        if (part.next == null) {
            seal();
        }
        if (part.elements.size() > most) {
            Part<A> front = Part.retaining(part.elements.take(most), part.claim);
            part.elements = part.elements.drop(most);
            return front;
        }
        first = part.next;
        part.next = null;
        return part;
    }

    private void seal() {
        if (open) {
            Objects.requireNonNull(last).elements = gathering.build();
            open = false;
        }
    }
}
