package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.runtime.function.ThrowingRunnable;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/// Waits for what another thread, the JDK or the system does in the background.
public final class Eventually {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(15);

    private Eventually() {}

    public static void eventually(ThrowingRunnable assertion) throws Exception {
        for (long start = System.nanoTime(); ; LockSupport.parkNanos(1_000_000)) {
            try {
                assertion.run();
                return;
            } catch (AssertionError e) {
                if (System.nanoTime() - start > PATIENCE_NANOS) {
                    throw e;
                }
            }
        }
    }

    public static void holds(BooleanSupplier condition) throws Exception {
        eventually(() -> assertThat(condition.getAsBoolean()).isTrue());
    }

    public static <A> A next(BlockingQueue<A> events) throws InterruptedException {
        A event = events.poll(PATIENCE_NANOS, TimeUnit.NANOSECONDS);
        assertThat(event).as("the next event").isNotNull();
        return event;
    }
}
