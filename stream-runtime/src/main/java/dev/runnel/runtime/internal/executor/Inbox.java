package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import java.util.ArrayDeque;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// What one executor has written and another has yet to read, and then the ending. Only one of the two runs at a time.
///
/// It holds at most one element or one chunk, and before those whatever readers have put back.
final class Inbox<A> {
    /// What refills it, unless its input is pushed.
    final @Nullable Cursor<A> writer;

    /// The step that pushed input can go straight to, because its [Read] is suspended on an empty inbox.
    @Nullable
    Step<A, ?> waiting;

    /// Its input is pushed, and about to wait, and the reader is on a fork.
    boolean idleDue;

    /// What its last reader was closed for.
    @Nullable
    Throwable readersFailure;

    /// How many elements were read and not put back.
    long position;

    private @Nullable ArrayDeque<A> putBack;
    private @Nullable A single;
    private Chunk<A> chunk = Chunk.empty();
    private int index;

    private boolean ended;
    private boolean closed;
    private @Nullable Object done;
    private @Nullable Throwable failure;

    Inbox(@Nullable Cursor<A> writer) {
        this.writer = writer;
    }

    static <A> Inbox<A> ended(@Nullable Exception failure) {
        Inbox<A> inbox = new Inbox<>(null);
        inbox.end(null, failure);
        return inbox;
    }

    void put(A element) {
        single = element;
    }

    void putAll(Chunk<A> elements, int from) {
        chunk = elements;
        index = from;
    }

    void putBack(Chunk<A> leftovers) {
        if (putBack == null) {
            putBack = new ArrayDeque<>();
        }
        for (int i = leftovers.size() - 1; i >= 0; i--) {
            putBack.addFirst(leftovers.get(i));
        }
        position -= leftovers.size();
    }

    void end(@Nullable Object done, @Nullable Throwable failure) {
        this.ended = true;
        this.done = done;
        this.failure = failure;
    }

    /// Ends it for a reader that has left.
    void close() {
        ended = true;
        closed = true;
    }

    boolean hasEnded() {
        return ended;
    }

    /// Returns the done value, or throws the failure.
    @Nullable
    Object ending() {
        if (closed) {
            throw new IllegalStateException("this stream was read after the one it came from had closed");
        }
        if (failure != null) {
            throw Failures.rethrow(failure);
        }
        return done;
    }

    boolean isEmpty() {
        return single == null && index == chunk.size() && peekPutBack() == null;
    }

    @Nullable
    A peekPutBack() {
        return putBack == null ? null : putBack.peekFirst();
    }

    @Nullable
    A poll() {
        A element;
        if (putBack != null && !putBack.isEmpty()) {
            element = Leftovers.intact(putBack.removeFirst());
        } else if (index < chunk.size()) {
            element = chunk.get(index++);
        } else if (single != null) {
            element = single;
            single = null;
        } else {
            return null;
        }
        position++;
        return element;
    }

    /// Passes on the next element, of which there must be one, or at most `count` of the chunk that it starts.
    boolean pass(Step<A, ?> next, long count) {
        if (index == chunk.size() || peekPutBack() != null) {
            return next.accept(Objects.requireNonNull(poll()));
        }
        if (count >= chunk.size() - index) {
            return next.acceptAll(takeChunk(), 0);
        }
        Chunk<A> part = chunk.subList(index, index + (int) count);
        index += part.size();
        position += part.size();
        return next.acceptAll(part, 0);
    }

    /// Removes all that is there.
    Chunk<A> drain() {
        if (single == null && peekPutBack() == null) {
            return takeChunk();
        }
        Chunk.Builder<A> all = Chunk.builder();
        if (putBack != null) {
            putBack.forEach(all::add);
            putBack = null;
        }
        if (single != null) {
            all.add(single);
            single = null;
        }
        position += all.size();
        all.addAll(takeChunk());
        return all.build();
    }

    private Chunk<A> takeChunk() {
        Chunk<A> rest = chunk.drop(index);
        putAll(Chunk.empty(), 0);
        position += rest.size();
        return rest;
    }
}
