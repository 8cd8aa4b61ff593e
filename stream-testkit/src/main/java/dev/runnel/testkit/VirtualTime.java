package dev.runnel.testkit;

import static java.util.Objects.requireNonNull;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.spi.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/// A clock for one test. It starts at zero, and jumps to the next timer whenever the test and all its forks are
/// waiting in the library. Tests that run in parallel each have their own.
///
/// The test fails, saying who waits where, if its threads deadlock, if they stall outside the library, or if it leaves
/// a fork running or a resource open.
public final class VirtualTime {
    private static final ScopedValue<VirtualTime> CURRENT = ScopedValue.newInstance();
    private static final Duration DEFAULT_STALL_LIMIT = Duration.ofSeconds(10);

    private final List<Runnable> closers = new ArrayList<>();

    // Set when the test starts.
    private volatile @Nullable VirtualScheduler scheduler;
    private @Nullable Watchdog watchdog;

    VirtualTime() {}

    /// Runs `test` on this thread under a new clock, and throws what it throws.
    public static void run(ThrowingConsumer<VirtualTime> test) throws Exception {
        requireNonNull(test, "test must not be null");
        new VirtualTime().drive(test);
    }

    /// The time since the test started.
    public Duration elapsed() {
        return Duration.ofNanos(scheduler().nanoTime());
    }

    /// Moves the clock on by `duration`, and returns when everything that was due by then has happened.
    public void advance(Duration duration) {
        await(() -> false, nanos(duration, "duration"));
    }

    /// Returns when every fork is waiting, without moving the clock.
    public void settle() {
        advance(Duration.ZERO);
    }

    /// Calls `body`, which waits for a thread that the library did not start, such as a client's callback.
    /// Meanwhile the clock moves only by hand, and waiting is not taken for a deadlock.
    public <T extends @Nullable Object> T awaitingOutside(Callable<T> body) throws Exception {
        requireNonNull(body, "body must not be null");
        scheduler().countOutsideWaits(1);
        try {
            return body.call();
        } finally {
            scheduler().countOutsideWaits(-1);
        }
    }

    /// Sets how long, in real time, its threads may go without all coming to rest before the test fails. The
    /// default is 10 seconds.
    public void setStallLimit(Duration limit) {
        long nanos = positiveNanos(limit, "limit");
        stopWatching();
        watchdog = new Watchdog(scheduler(), nanos);
    }

    /// The clock whose test runs on this thread.
    static Optional<VirtualTime> current() {
        return CURRENT.isBound() ? Optional.of(CURRENT.get()) : Optional.empty();
    }

    static long nanos(Duration duration, String name) {
        if (requireNonNull(duration, name + " must not be null").isNegative()) {
            throw new IllegalArgumentException(name + " must not be negative, but is " + duration);
        }
        return TimeUnit.NANOSECONDS.convert(duration);
    }

    static long positiveNanos(Duration duration, String name) {
        long nanos = nanos(duration, name);
        if (nanos == 0) {
            throw new IllegalArgumentException(name + " must be positive");
        }
        return nanos;
    }

    boolean await(BooleanSupplier condition, long nanos) {
        boolean reached = scheduler().await(condition, nanos);
        scheduler().throwIfFailed();
        return reached;
    }

    /// Has `closer` run at the end of the test, before the search for leaks.
    void atEnd(Runnable closer) {
        closers.add(closer);
    }

    VirtualScheduler scheduler() {
        return requireNonNull(scheduler, "virtual time exists only while the test method runs");
    }

    void drive(ThrowingConsumer<VirtualTime> test) throws Exception {
        Scheduler real = Clock.scheduler();
        if (real instanceof VirtualScheduler outer) {
            outer.noteProgress();
            real = outer.real;
        }
        VirtualScheduler own = new VirtualScheduler(real);
        scheduler = own;
        setStallLimit(DEFAULT_STALL_LIMIT);
        try {
            ScopedValue.where(CURRENT, this).call(() -> Clock.callWith(own, () -> runAndCheck(test)));
        } finally {
            stopWatching();
            if (own.failure() != null) {
                Thread.interrupted(); // the failure's own interrupt
            }
        }
    }

    private boolean runAndCheck(ThrowingConsumer<VirtualTime> test) throws Exception {
        try (AutoCloseable _ = this::finish) {
            test.accept(this);
        } catch (Exception | AssertionError thrown) {
            scheduler().throwIfFailed(); // what the test threw is only how the failure got it moving
            throw thrown;
        }
        scheduler().throwIfFailed();
        return true;
    }

    private void finish() {
        closers.reversed().forEach(Runnable::run);
        VirtualScheduler own = scheduler();
        own.await(() -> true, 0);
        List<String> leaked = own.leaks.describe(own.liveForks());
        if (!leaked.isEmpty()) {
            own.liveForks().forEach(own::interrupt);
            own.await(() -> own.liveForks().isEmpty(), VirtualScheduler.FOREVER);
            throw new AssertionError("The test leaked:\n" + String.join("\n", leaked));
        }
    }

    private void stopWatching() {
        if (watchdog != null) {
            watchdog.close();
        }
    }
}
