package dev.runnel.tests.concurrent;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Stream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;

/// Small streams and waits that the tests of this package share.
final class Fixtures {
    static final Duration LONG = Duration.ofSeconds(30);

    /// A call on a virtual thread of its own, outside any run.
    record Call<T>(Thread thread, FutureTask<T> task) {
        T result() throws Exception {
            return task.get();
        }

        void assertInterruptible() {
            thread.interrupt();
            assertThatThrownBy(task::get).hasCauseInstanceOf(InterruptedException.class);
        }
    }

    private Fixtures() {}

    static void until(Callable<Boolean> condition) {
        Awaitility.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(1))
                .atMost(LONG)
                .until(condition);
    }

    static <T> Call<T> call(Callable<T> body) {
        FutureTask<T> task = new FutureTask<>(body);
        return new Call<>(Thread.startVirtualThread(task), task);
    }

    /// Starts `body`, and returns once it waits.
    static <T> Call<T> waiting(Callable<T> body) {
        Call<T> call = call(body);
        until(() -> call.thread.getState() == Thread.State.WAITING);
        return call;
    }

    /// Waits for an interrupt.
    static <T> T block() throws InterruptedException {
        new CountDownLatch(1).await();
        throw new AssertionError("nobody has the latch");
    }

    /// As `never()`, but a graceful stop does not end it.
    static <A> Stream<A> blocked() {
        return Stream.fromCallable(Fixtures::block);
    }

    /// `stream`, once `latch` is open.
    static <A> Stream<A> after(CountDownLatch latch, Stream<A> stream) {
        return stream.onStart(latch::await);
    }

    static Stream<Integer> naturals() {
        return Stream.iterate(0, x -> x + 1);
    }

    static List<Integer> upTo(int until) {
        return IntStream.range(0, until).boxed().toList();
    }
}
