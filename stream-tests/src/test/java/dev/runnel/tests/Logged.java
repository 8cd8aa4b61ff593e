package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.StreamInterruptedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;

/// The vocabulary of tests that assert an order of events.
@Tag("operators")
abstract class Logged {
    final Boom e = new Boom("E");
    final Boom f = new Boom("F");
    private final List<String> events = Collections.synchronizedList(new ArrayList<>());

    /// Logs `event`, and returns it.
    final <T> T log(T event) {
        events.add(String.valueOf(event));
        return event;
    }

    /// Asserts what was logged since the last call, separated by spaces.
    final void assertLog(String expected) {
        assertThat(String.join(" ", events)).isEqualTo(expected);
        events.clear();
    }

    /// Logs `+id` and `-id`.
    final <T> Stream<T> res(T id) {
        return Stream.acquireRelease(
                () -> {
                    log("+" + id);
                    return id;
                },
                _ -> log("-" + id));
    }

    /// `elements`, inside the resource `id`.
    final Stream<Integer> inRes(Object id, Integer... elements) {
        return res(id).flatMap(_ -> Stream.of(elements));
    }

    final void logExit(Exit<?> exit) {
        log(
                exit instanceof Exit.Failure<?>(var cause)
                        ? "Failure:" + cause
                        : exit.getClass().getSimpleName());
    }

    static <T, X extends Throwable> T raise(X failure) throws X {
        throw failure;
    }

    /// Asserts that `stream` logs or emits `expected`, and then ends, however it is consumed.
    final void assertRuns(Stream<?> stream, String expected) {
        assertFails(stream, expected, null);
    }

    /// As [#assertRuns], but it ends with the very object `failure`.
    final void assertFails(Stream<?> stream, String expected, Throwable failure) {
        for (Way way : Way.values()) {
            Throwable thrown = catchThrowable(() -> way.consume(stream, x -> log(x) != null));
            assertThat(thrown).as("%s", way).isSameAs(failure);
            assertThat(String.join(" ", events)).as("%s", way).isEqualTo(expected);
            events.clear();
        }
    }

    /// Asserts that `run` ends as an interrupted run does, and clears the flag.
    static AbstractThrowableAssert<?, ?> assertInterrupted(ThrowingCallable run) {
        var thrown = assertThatThrownBy(run).isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).as("the interrupt flag").isTrue();
        return thrown;
    }

    /// Interrupts `caller`, and blocks until the current thread is interrupted in turn.
    static <T> T interruptAndBlock(Thread caller) throws InterruptedException {
        caller.interrupt();
        new CountDownLatch(1).await();
        throw new AssertionError("the latch never opens");
    }
}
