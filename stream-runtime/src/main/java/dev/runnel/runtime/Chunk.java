package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;

/// An immutable list without nulls: the unit in which a stream moves elements. Slices share their parent's storage
/// and cost O(1).
public abstract sealed class Chunk<A> extends AbstractList<A> implements RandomAccess {
    /// How many elements a source puts in a chunk when it has that many at hand.
    public static final int DEFAULT_SIZE = 4096;

    private static final Object[] NO_ITEMS = {};
    private static final Chunk<?> EMPTY = new Items<>(NO_ITEMS, 0, 0);

    private final int size;

    private Chunk(int size) {
        this.size = size;
    }

    /// The chunk without elements.
    @SuppressWarnings("unchecked")
    public static <A> Chunk<A> empty() {
        return (Chunk<A>) EMPTY;
    }

    /// A chunk of one element.
    public static <A> Chunk<A> of(A element) {
        return new Items<>(new Object[] {Check.notNull(element, "element")}, 0, 1);
    }

    /// A chunk with a copy of `elements`.
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <A> Chunk<A> of(A... elements) {
        return owning(Arrays.copyOf(Check.notNull(elements, "elements"), elements.length, Object[].class));
    }

    /// A chunk with a copy of `elements`, or the argument itself if it is a chunk.
    @SuppressWarnings("unchecked")
    public static <A> Chunk<A> copyOf(Collection<? extends A> elements) {
        return Check.notNull(elements, "elements") instanceof Chunk<?> chunk
                ? (Chunk<A>) chunk
                : owning(elements.toArray());
    }

    /// A chunk with the elements of `chunks`, one after another.
    public static <A> Chunk<A> concat(List<? extends Chunk<? extends A>> chunks) {
        long size =
                Check.notNull(chunks, "chunks").stream().mapToLong(Chunk::size).sum();
        Builder<A> all = builder();
        all.items = new Object[Math.toIntExact(size)];
        chunks.forEach(all::addAll);
        return all.build();
    }

    /// The integers from `from` up to but without `until`. They take no storage.
    public static Chunk<Integer> range(int from, int until) {
        long size = Math.max(0, (long) until - from);
        if (size > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "until - from must be at most " + Integer.MAX_VALUE + ", but is " + size);
        }
        return new Range(from, (int) size);
    }

    /// Starts a chunk that is filled one element at a time.
    public static <A> Builder<A> builder() {
        return new Builder<>();
    }

    private static <A> Chunk<A> owning(Object[] items) {
        for (Object item : items) {
            Check.notNull(item, "elements' items");
        }
        return new Items<>(items, 0, items.length);
    }

    @Override
    public final int size() {
        return size;
    }

    /// The elements from index `from` up to but without `until`.
    @Override
    public final Chunk<A> subList(int from, int until) {
        Objects.checkFromToIndex(from, until, size);
        return until - from == size ? this : slice(from, until - from);
    }

    /// The first `count` elements, or all if there are fewer.
    public final Chunk<A> take(int count) {
        return subList(0, Math.min(Check.notNegative(count, "count"), size));
    }

    /// All but the first `count` elements.
    public final Chunk<A> drop(int count) {
        return subList(Math.min(Check.notNegative(count, "count"), size), size);
    }

    @Override
    public final Iterator<A> iterator() {
        return new Iterator<>() {
            private int index;

            @Override
            public boolean hasNext() {
                return index < size;
            }

            @Override
            public A next() {
                if (index == size) {
                    throw new NoSuchElementException();
                }
                return get(index++);
            }
        };
    }

    abstract Chunk<A> slice(int from, int length);

    void copyTo(Object[] target, int offset) {
        for (int i = 0; i < size; i++) {
            target[offset + i] = get(i);
        }
    }

    private static final class Items<A> extends Chunk<A> {
        private final Object[] items;
        private final int start;

        Items(Object[] items, int start, int size) {
            super(size);
            this.items = items;
            this.start = start;
        }

        @Override
        @SuppressWarnings("unchecked")
        public A get(int index) {
            return (A) items[start + Objects.checkIndex(index, size())];
        }

        @Override
        Chunk<A> slice(int from, int length) {
            return new Items<>(items, start + from, length);
        }

        @Override
        void copyTo(Object[] target, int offset) {
            System.arraycopy(items, start, target, offset, size());
        }
    }

    private static final class Range extends Chunk<Integer> {
        private final int start;

        Range(int start, int size) {
            super(size);
            this.start = start;
        }

        @Override
        public Integer get(int index) {
            return start + Objects.checkIndex(index, size());
        }

        @Override
        Chunk<Integer> slice(int from, int length) {
            return new Range(start + from, length);
        }
    }

    /// Collects elements into chunks. It is not thread-safe.
    public static final class Builder<A> {
        private static final int FIRST_CAPACITY = 8;

        private Object[] items = NO_ITEMS;
        private int size;

        /// Chunks from one builder tend to be of one size.
        private int nextCapacity = FIRST_CAPACITY;

        private Builder() {}

        /// Appends `element`.
        public void add(A element) {
            if (size == items.length) {
                grow(1);
            }
            items[size] = Check.notNull(element, "element");
            size++;
        }

        /// Appends the elements of `chunk`.
        public void addAll(Chunk<? extends A> chunk) {
            if (Check.notNull(chunk, "chunk").size() > items.length - size) {
                grow(chunk.size());
            }
            chunk.copyTo(items, size);
            size += chunk.size();
        }

        /// How many elements the next chunk has so far.
        public int size() {
            return size;
        }

        /// The last `count` elements so far, without copying them. They stay in the builder too.
        public Chunk<A> last(int count) {
            return new Items<A>(items, 0, size).drop(Math.max(0, size - Check.notNegative(count, "count")));
        }

        /// Returns the elements added since the last call, without copying them, and starts afresh.
        public Chunk<A> build() {
            Chunk<A> built = new Items<>(items, 0, size);
            nextCapacity = Math.min(size, DEFAULT_SIZE);
            items = NO_ITEMS;
            size = 0;
            return built;
        }

        private void grow(int more) {
            int capacity = Math.max(Math.addExact(size, more), Math.max(nextCapacity, size + (size >> 1)));
            items = size == 0 ? new Object[capacity] : Arrays.copyOf(items, capacity);
        }
    }
}
