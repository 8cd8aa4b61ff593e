package dev.runnel.tests;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/// A call on a thread of its own.
record Task<T>(Thread thread, FutureTask<T> result) {
    /// Starts `call`, and returns once it waits.
    static <T> Task<T> blockedIn(Callable<T> call) {
        FutureTask<T> result = new FutureTask<>(call);
        Thread thread = Thread.ofVirtual().start(result);
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .until(() ->
                        thread.getState() == Thread.State.WAITING || thread.getState() == Thread.State.TIMED_WAITING);
        return new Task<>(thread, result);
    }

    T join() throws Exception {
        return result.get();
    }

    T interruptAndJoin() throws Exception {
        thread.interrupt();
        return join();
    }
}
