package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.spi.Scheduler;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The time of the current run: real, or virtual in a test. Callbacks that wait or measure should use it.
public final class Clock {
    private Clock() {}

    /// A monotonic reading, as of [System#nanoTime]: only differences have meaning.
    public static long nanoTime() {
        return Fiber.current().nanoTime();
    }

    /// The scheduler that a run started here would use, for one that decorates it.
    public static Scheduler scheduler() {
        return Fiber.current().scheduler();
    }

    /// Calls `body` on this thread. Every run and wait that it starts, and every fork of those, uses `scheduler`.
    public static <T extends @Nullable Object> T callWith(Scheduler scheduler, Callable<T> body) throws Exception {
        return Fiber.callWith(Check.notNull(scheduler, "scheduler"), Check.notNull(body, "body"));
    }

    /// Waits for `duration`, or until the run is cancelled.
    public static void sleep(Duration duration) throws InterruptedException {
        Fiber.current().sleep(TimeUnit.NANOSECONDS.convert(Check.notNull(duration, "duration")));
    }
}
