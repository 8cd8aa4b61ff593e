package dev.runnel.option;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.function.ThrowingBiFunction;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.function.ThrowingPredicate;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Failures;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.watch.Tally;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Decides whether something is done again, and after what delay: for retrying, repeating and pacing. `In` is what each
/// decision is told, such as the exception of a retry.
///
/// A schedule is immutable; each use has its own [Driver]. Delays never overflow: they level off at some 292 years.
public final class Schedule<In> {
    /// One use of a schedule.
    @FunctionalInterface
    public interface Driver<In> {
        /// The delay from now until the next recurrence, or nothing if there is to be none.
        Optional<Duration> next(In input) throws Exception;
    }

    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE);
    private static final double DEFAULT_JITTER = 0.2;

    private final Supplier<Driver<In>> drivers;

    /// Whether it recurs on a grid. Coming early would then get the same tick twice.
    private final boolean onGrid;

    private Schedule(boolean onGrid, Supplier<Driver<In>> drivers) {
        this.onGrid = onGrid;
        this.drivers = drivers;
    }

    /// Recurs `times` times, without delay.
    public static Schedule<Object> recurs(long times) {
        Check.notNegative(times, "times");
        return counting(done -> done < times ? Optional.of(Duration.ZERO) : Optional.empty());
    }

    /// Recurs without end, `delay` after each decision.
    public static Schedule<Object> spaced(Duration delay) {
        Optional<Duration> always = Optional.of(Duration.ofNanos(Check.nanos(delay, "delay")));
        return counting(_ -> always);
    }

    /// Recurs without end at start + k × `period`, so that lateness does not add up. If ticks were missed, one of
    /// them is due at once and the others are skipped.
    public static Schedule<Object> fixed(Duration period) {
        long nanos = Check.positiveNanos(period, "period");
        return new Schedule<>(true, () -> new Driver<>() {
            private final long start = Clock.nanoTime();

            // The number of the last tick that was handed out.
            private long tick;

            @Override
            public Optional<Duration> next(Object input) {
                long elapsed = Clock.nanoTime() - start;
                boolean missed = elapsed / nanos > tick;
                tick = elapsed / nanos + (missed ? 0 : 1);
                return Optional.of(Duration.ofNanos(missed ? 0 : nanos - elapsed % nanos));
            }
        });
    }

    /// Recurs without end, after `base`, twice that, four times that, and so on.
    public static Schedule<Object> exponential(Duration base) {
        return exponential(base, 2);
    }

    /// Recurs without end, after `base` and then `factor` times as long each time.
    public static Schedule<Object> exponential(Duration base, double factor) {
        long nanos = Check.positiveNanos(base, "base");
        Check.within(1, Double.MAX_VALUE, factor, "factor");
        return counting(done -> Optional.of(scaled(nanos, Math.pow(factor, (double) done))));
    }

    /// Calls `call` until it returns, for as long as `schedule` allows, and then throws its last exception. It
    /// never retries an interrupt or an [Error]. Use it inside a callback, to retry one element's work.
    public static <T extends @Nullable Object> T retry(Schedule<? super Exception> schedule, Callable<T> call)
            throws Exception {
        Check.notNull(call, "call");
        Driver<? super Exception> driver = Check.notNull(schedule, "schedule").start();
        while (true) {
            try {
                return call.call();
            } catch (Exception failure) {
                if (Fiber.current().isStoppedBy(failure)) {
                    throw failure;
                }
                Duration delay = driver.next(failure).orElseThrow(() -> failure);
                Tally.current().retried(failure, delay);
                Fiber.current().pause(delay.toNanos());
            }
        }
    }

    /// Varies each delay at random by up to a fifth either way.
    public Schedule<In> jittered() {
        return jittered(DEFAULT_JITTER);
    }

    /// Varies each delay at random by up to `fraction` of it either way. The ticks of [#fixed] only come later.
    public Schedule<In> jittered(double fraction) {
        Check.within(0, 1, fraction, "fraction");
        return modify((_, delay) -> Optional.of(scaled(
                delay.toNanos(), 1 + fraction * ThreadLocalRandom.current().nextDouble(onGrid ? 0 : -1, 1))));
    }

    /// Shortens any delay that is longer than `cap`.
    public Schedule<In> maxDelay(Duration cap) {
        Check.nanos(cap, "cap");
        return modify((_, delay) -> Optional.of(shorter(delay, cap)));
    }

    /// Ends instead of recurring later than `limit` after its first decision.
    public Schedule<In> upTo(Duration limit) {
        long nanos = Check.nanos(limit, "limit");
        return new Schedule<>(onGrid, () -> new Driver<>() {
            private final Driver<In> driver = start();
            private @Nullable Long first;

            @Override
            public Optional<Duration> next(In input) throws Exception {
                long now = Clock.nanoTime();
                first = first == null ? now : first;
                long left = nanos - (now - first);
                return driver.next(input).filter(delay -> delay.toNanos() <= left);
            }
        });
    }

    /// Ends at an input for which `condition` does not hold, such as an exception that is not worth retrying.
    public <I extends In> Schedule<I> whileInput(ThrowingPredicate<? super I> condition) {
        Check.notNull(condition, "condition");
        return modify((input, delay) -> condition.test(input) ? Optional.of(delay) : Optional.empty());
    }

    /// Uses the delay that `delay` finds in an input, such as a Retry-After, in place of its own. A negative one
    /// counts as none at all.
    public <I extends In> Schedule<I> delayFrom(ThrowingFunction<? super I, Optional<Duration>> delay) {
        Check.notNull(delay, "delay");
        return modify((input, own) -> Optional.of(Check.notNull(delay.apply(input), "the result of delayFrom")
                .map(found -> found.isNegative() ? Duration.ZERO : shorter(found, LONGEST))
                .orElse(own)));
    }

    /// Starts afresh at a decision that comes at least `quiet` after the last delay ran out.
    public Schedule<In> resetAfter(Duration quiet) {
        long nanos = Check.positiveNanos(quiet, "quiet");
        return new Schedule<>(onGrid, () -> new Driver<>() {
            private Driver<In> driver = start();
            private long decided = Clock.nanoTime();
            private long delayed;

            @Override
            public Optional<Duration> next(In input) throws Exception {
                long now = Clock.nanoTime();
                if (now - decided - delayed >= nanos) {
                    driver = start();
                }
                Optional<Duration> delay = driver.next(input);
                decided = now;
                delayed = delay.orElse(Duration.ZERO).toNanos();
                return delay;
            }
        });
    }

    /// Recurs while both do, after the longer of their delays.
    public <I extends In> Schedule<I> and(Schedule<? super I> other) {
        return combine(other, (mine, theirs) -> mine.flatMap(a -> theirs.map(b -> a.compareTo(b) >= 0 ? a : b)));
    }

    /// Recurs while either does, after the shorter of their delays.
    public <I extends In> Schedule<I> or(Schedule<? super I> other) {
        return combine(
                other,
                (mine, theirs) -> mine.map(a -> shorter(a, theirs.orElse(a))).or(() -> theirs));
    }

    /// This schedule until it ends, and then `next`.
    public <I extends In> Schedule<I> andThen(Schedule<? super I> next) {
        Check.notNull(next, "next");
        return new Schedule<>(onGrid || next.onGrid, () -> new Driver<>() {
            private final Driver<In> first = start();
            private @Nullable Driver<? super I> second;

            @Override
            public Optional<Duration> next(I input) throws Exception {
                if (second == null) {
                    Optional<Duration> delay = first.next(input);
                    if (delay.isPresent()) {
                        return delay;
                    }
                    second = next.start();
                }
                return second.next(input);
            }
        });
    }

    /// Starts one use of this schedule, at the current run's time.
    public Driver<In> start() {
        return drivers.get();
    }

    private static Schedule<Object> counting(LongFunction<Optional<Duration>> delay) {
        return new Schedule<>(false, () -> {
            AtomicLong done = new AtomicLong();
            return _ -> delay.apply(done.getAndIncrement());
        });
    }

    private <I extends In> Schedule<I> modify(ThrowingBiFunction<I, Duration, Optional<Duration>> change) {
        return new Schedule<>(onGrid, () -> {
            Driver<In> driver = start();
            return input -> {
                Optional<Duration> delay = driver.next(input);
                try {
                    return delay.isEmpty() ? delay : change.apply(input, delay.get());
                } catch (Exception thrown) {
                    if (input instanceof Throwable retried) {
                        Failures.combine(thrown, retried);
                    }
                    throw thrown;
                }
            };
        });
    }

    private <I extends In> Schedule<I> combine(Schedule<? super I> other, BinaryOperator<Optional<Duration>> choose) {
        Check.notNull(other, "other");
        return new Schedule<>(onGrid || other.onGrid, () -> {
            Driver<In> mine = start();
            Driver<? super I> theirs = other.start();
            return input -> choose.apply(mine.next(input), theirs.next(input));
        });
    }

    /// Rounding a double to a long saturates.
    private static Duration scaled(long nanos, double factor) {
        return Duration.ofNanos(Math.round(nanos * factor));
    }

    private static Duration shorter(Duration a, Duration b) {
        return a.compareTo(b) <= 0 ? a : b;
    }
}
