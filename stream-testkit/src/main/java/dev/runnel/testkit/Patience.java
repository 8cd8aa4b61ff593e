package dev.runnel.testkit;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.awaitility.core.ConditionTimeoutException;

/// How a test waits: by the virtual clock if it has one, and otherwise with Awaitility.
final class Patience {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(1);

    private Patience() {}

    /// Waits for as long as it could still happen; in real time, for Awaitility's default timeout.
    static boolean eventually(BooleanSupplier condition) {
        return VirtualTime.current()
                .map(time -> time.await(condition, VirtualScheduler.FOREVER))
                .orElseGet(() -> poll(Awaitility.await(), condition));
    }

    /// As [#eventually], but virtual time does not pass.
    static boolean now(BooleanSupplier condition) {
        return VirtualTime.current().map(time -> time.await(condition, 0)).orElseGet(() -> eventually(condition));
    }

    static boolean within(long nanos, BooleanSupplier condition) {
        return VirtualTime.current()
                .map(time -> time.await(condition, nanos))
                .orElseGet(() -> poll(Awaitility.await().atMost(POLL_INTERVAL.plusNanos(nanos + 1)), condition));
    }

    static void settle() {
        VirtualTime.current().ifPresent(VirtualTime::settle);
    }

    private static boolean poll(ConditionFactory wait, BooleanSupplier condition) {
        try {
            wait.pollInSameThread()
                    .dontCatchUncaughtExceptions()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(POLL_INTERVAL)
                    .until(condition::getAsBoolean);
            return true;
        } catch (ConditionTimeoutException _) {
            return false;
        }
    }
}
