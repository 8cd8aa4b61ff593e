package dev.runnel.io.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/// Waits for what another thread does.
final class Eventually {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(15);

    private Eventually() {}

    static <A> A next(BlockingQueue<A> events) throws InterruptedException {
        A event = events.poll(PATIENCE_NANOS, TimeUnit.NANOSECONDS);
        assertThat(event).as("the next event").isNotNull();
        return event;
    }

    static void holds(BooleanSupplier condition) throws InterruptedException {
        for (long start = System.nanoTime(); !condition.getAsBoolean(); Thread.sleep(2)) {
            assertThat(System.nanoTime() - start).as("nanoseconds waited").isLessThan(PATIENCE_NANOS);
        }
    }
}
