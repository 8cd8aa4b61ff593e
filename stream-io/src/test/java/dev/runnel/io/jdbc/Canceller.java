package dev.runnel.io.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.util.concurrent.FutureTask;

/// The ways in which a run is cancelled, each of which reaches a socket differently.
enum Canceller {
    FORK,
    PLATFORM_THREAD,
    VIRTUAL_THREAD;

    /// Starts the run, cancels it once `ready` has returned, and asserts that it ended as a cancelled one.
    <A> void cancel(Stream<A> stream, Sink<A, ?> sink, ThrowingRunnable ready) throws Exception {
        if (this == FORK) {
            try (Running<?> run = stream.fork(sink)) {
                ready.run();
                assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);
            }
            return;
        }
        FutureTask<Boolean> flagAfterwards = new FutureTask<>(() -> {
            assertThatThrownBy(() -> stream.run(sink))
                    .isInstanceOf(StreamInterruptedException.class)
                    .hasNoSuppressedExceptions();
            return Thread.interrupted();
        });
        Thread caller = (this == PLATFORM_THREAD ? Thread.ofPlatform() : Thread.ofVirtual()).start(flagAfterwards);
        ready.run();
        caller.interrupt();
        assertThat(flagAfterwards.get()).isTrue();
    }
}
