package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// How many elements a buffer holds, and what happens to one that does not fit.
public final class BufferStrategy {
    /// What happens to an element that does not fit.
    public enum Overflow {
        /// Its producer waits.
        SUSPEND,
        /// It is dropped.
        DROP_NEWEST,
        /// It pushes out the oldest element.
        DROP_OLDEST
    }

    private final Overflow overflow;
    private final int capacity;
    private final @Nullable LongAdder drops;

    private BufferStrategy(Overflow overflow, int capacity, @Nullable LongAdder drops) {
        this.overflow = overflow;
        this.capacity = Check.positive(capacity, "capacity");
        this.drops = drops;
    }

    /// Backpressure: when `capacity` elements wait, so does the producer.
    public static BufferStrategy suspend(int capacity) {
        return new BufferStrategy(Overflow.SUSPEND, capacity, null);
    }

    /// Keeps the oldest `capacity` elements, and drops new ones.
    public static BufferStrategy dropping(int capacity) {
        return new BufferStrategy(Overflow.DROP_NEWEST, capacity, null);
    }

    /// Keeps the newest `capacity` elements, and drops old ones.
    public static BufferStrategy sliding(int capacity) {
        return new BufferStrategy(Overflow.DROP_OLDEST, capacity, null);
    }

    /// Keeps everything, as far as the heap allows.
    public static BufferStrategy unbounded() {
        return suspend(Integer.MAX_VALUE);
    }

    /// This strategy, adding one to `counter` for each element that it drops.
    public BufferStrategy countingDropsIn(LongAdder counter) {
        return new BufferStrategy(overflow, capacity, Check.notNull(counter, "counter"));
    }

    /// What happens to an element that does not fit.
    public Overflow overflow() {
        return overflow;
    }

    /// How many elements fit.
    public int capacity() {
        return capacity;
    }

    /// The counter given to [#countingDropsIn].
    public Optional<LongAdder> dropCounter() {
        return Optional.ofNullable(drops);
    }
}
