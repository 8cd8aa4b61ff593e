package dev.runnel.runtime.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.buffer.Part;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.watch.Tally;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A first-in, first-out queue with a [BufferStrategy], and an ending that arrives after the elements. Any number of
/// threads may offer and take. An interrupted call either throws and has changed nothing, or succeeds and leaves the
/// flag set.
public final class StreamQueue<A> {
    final Buffer<A> buffer;

    /// Null unless it is the subscription to a hub.
    private final @Nullable Consumer<StreamQueue<A>> unsubscribe;

    /// Creates an empty queue.
    public StreamQueue(BufferStrategy strategy) {
        this(strategy, null);
    }

    StreamQueue(BufferStrategy strategy, @Nullable Consumer<StreamQueue<A>> unsubscribe) {
        this.buffer = new Buffer<>(Check.notNull(strategy, "strategy"), Tally.UNNAMED);
        this.unsubscribe = unsubscribe;
    }

    /// Adds `element`; under `BufferStrategy.suspend` it waits for room. Returns false if the strategy dropped it,
    /// or if the queue has ended. The subscription to a [Hub] takes no offers, and throws [IllegalStateException].
    public boolean offer(A element) throws InterruptedException {
        return writable().put(Check.notNull(element, "element"), null, null);
    }

    /// As [#offer] for each of `elements` in turn, but faster. If it is interrupted, a first part of them has been
    /// added. Returns false if the queue has ended.
    public boolean offerAll(Collection<? extends A> elements) throws InterruptedException {
        writable().putAll(Chunk.copyOf(Check.notNull(elements, "elements")), null, null);
        return !hasEnded();
    }

    private Buffer<A> writable() {
        if (unsubscribe != null) {
            throw new IllegalStateException("only its hub fills a subscription; publish to that");
        }
        return buffer;
    }

    /// Waits for one element or the ending.
    public Take<A> take() throws InterruptedException {
        return takeUpTo(1);
    }

    /// Waits for elements or the ending, and takes at most `count` of those that are there.
    public Take<A> takeUpTo(int count) throws InterruptedException {
        Check.positive(count, "count");
        while (true) {
            boolean ended = buffer.hasEnded();
            Part<A> parts = buffer.poll(count);
            if (parts != null) {
                return new Take.Elements<>(parts.joined());
            }
            if (ended) {
                return buffer.failure() instanceof Exception failure ? new Take.Failure<>(failure) : new Take.End<>();
            }
            buffer.awaitReadable(Fiber.current());
        }
    }

    /// Takes an element if there is one now.
    public Optional<A> poll() {
        return Optional.ofNullable(buffer.pollElement());
    }

    /// Ends the queue after the elements in it. Offers that still wait are refused. Only the first ending counts.
    public void end() {
        endWith(null);
    }

    /// As [#end], with a failure.
    public void fail(Exception failure) {
        endWith(Check.notNull(failure, "failure"));
    }

    /// Whether it has been ended or failed. It may still hold elements.
    public boolean hasEnded() {
        return buffer.hasEnded();
    }

    /// How many elements it holds.
    public int size() {
        return buffer.size();
    }

    /// How many elements its strategy has dropped.
    public long dropped() {
        return buffer.dropped();
    }

    private void endWith(@Nullable Exception failure) {
        buffer.end(failure);
        if (unsubscribe != null) {
            unsubscribe.accept(this);
        }
    }
}
