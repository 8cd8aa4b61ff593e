package dev.runnel.runtime.internal.fiber;

import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// An immutable first-in, first-out queue of waiters, for use inside one atomic reference.
public final class Line<T> {
    private record Cell<T>(T value, @Nullable Cell<T> rest) {}

    /// Oldest first; null only if the line is empty.
    private final @Nullable Cell<T> front;

    /// Newest first.
    private final @Nullable Cell<T> back;

    public Line() {
        this(null, null);
    }

    private Line(@Nullable Cell<T> front, @Nullable Cell<T> back) {
        this.front = front != null ? front : reversedOnto(null, back);
        this.back = front != null ? back : null;
    }

    public boolean isEmpty() {
        return front == null;
    }

    public T first() {
        return Objects.requireNonNull(front).value;
    }

    public Line<T> withoutFirst() {
        return new Line<>(Objects.requireNonNull(front).rest, back);
    }

    public Line<T> with(T last) {
        Cell<T> cell = new Cell<>(last, back);
        return front == null ? new Line<>(cell, null) : new Line<>(front, cell);
    }

    /// Returns null if `leaver` matches nobody.
    public @Nullable Line<T> without(Predicate<T> leaver) {
        Cell<T> passed = null;
        for (Line<T> rest = this; !rest.isEmpty(); rest = rest.withoutFirst()) {
            if (leaver.test(rest.first())) {
                Line<T> behind = rest.withoutFirst();
                return new Line<>(reversedOnto(behind.front, passed), behind.back);
            }
            passed = new Cell<>(rest.first(), passed);
        }
        return null;
    }

    private static <T> @Nullable Cell<T> reversedOnto(@Nullable Cell<T> tail, @Nullable Cell<T> cells) {
        Cell<T> joined = tail;
        for (Cell<T> cell = cells; cell != null; cell = cell.rest) {
            joined = new Cell<>(cell.value, joined);
        }
        return joined;
    }
}
