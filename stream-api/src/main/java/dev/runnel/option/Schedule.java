package dev.runnel.option;

import dev.runnel.runtime.internal.check.Check;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/// Decides whether something is done again, and after what delay. It is immutable: each use has its own [Driver].
public final class Schedule<In> {
    /// One use of a schedule.
    @FunctionalInterface
    public interface Driver<In> {
        /// The delay before the next recurrence, or nothing if there is to be none.
        Optional<Duration> next(In input) throws Exception;
    }

    private final Supplier<Driver<In>> drivers;

    private Schedule(Supplier<Driver<In>> drivers) {
        this.drivers = drivers;
    }

    /// Recurs `times` times, without delay.
    public static <In> Schedule<In> recurs(long times) {
        Check.notNegative(times, "times");
        return new Schedule<>(() -> {
            AtomicLong left = new AtomicLong(times);
            return _ -> left.getAndDecrement() > 0 ? Optional.of(Duration.ZERO) : Optional.empty();
        });
    }

    /// Starts one use of this schedule.
    public Driver<In> start() {
        return drivers.get();
    }
}
