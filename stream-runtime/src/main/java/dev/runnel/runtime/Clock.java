package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/// The time of the current run.
public final class Clock {
    private Clock() {}

    /// A monotonic reading, as of [System#nanoTime]: only differences have meaning.
    public static long nanoTime() {
        return Fiber.current().nanoTime();
    }

    /// Waits for `duration`, or until the run is cancelled.
    public static void sleep(Duration duration) throws InterruptedException {
        Fiber.current().sleep(TimeUnit.NANOSECONDS.convert(Check.notNull(duration, "duration")));
    }
}
