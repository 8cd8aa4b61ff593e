package dev.runnel.option;

import dev.runnel.runtime.internal.check.Check;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// How many inner streams run at once, and how far each may run ahead of the consumer.
public final class Concurrency {
    /// How many elements of each concurrent input may wait for the consumer, unless told otherwise.
    public static final int DEFAULT_BUFFER_SIZE = 32;

    private final int limit;
    private final @Nullable MergeStrategy strategy;
    private final int bufferSize;

    private Concurrency(int limit, @Nullable MergeStrategy strategy, int bufferSize) {
        this.limit = Check.positive(limit, "limit");
        this.strategy = strategy;
        this.bufferSize = Check.positive(bufferSize, "bufferSize");
    }

    /// One after another, on the consumer's thread.
    public static Concurrency sequential() {
        return new Concurrency(1, null, DEFAULT_BUFFER_SIZE);
    }

    /// At most `limit` at once; the next waits for one to end.
    public static Concurrency bounded(int limit) {
        return new Concurrency(limit, MergeStrategy.BACK_PRESSURE, DEFAULT_BUFFER_SIZE);
    }

    /// All at once.
    public static Concurrency unbounded() {
        return bounded(Integer.MAX_VALUE);
    }

    /// At most `limit` at once; the next cancels the oldest.
    public static Concurrency switching(int limit) {
        return new Concurrency(limit, MergeStrategy.BUFFER_SLIDING, DEFAULT_BUFFER_SIZE);
    }

    /// Lets `bufferSize` elements of each inner stream wait for the consumer.
    public Concurrency withBufferSize(int bufferSize) {
        return new Concurrency(limit, strategy, bufferSize);
    }

    /// How many run at once.
    public int limit() {
        return limit;
    }

    /// What happens at the limit; nothing if this is sequential.
    public Optional<MergeStrategy> strategy() {
        return Optional.ofNullable(strategy);
    }

    /// How many elements of each inner stream may wait.
    public int bufferSize() {
        return bufferSize;
    }
}
