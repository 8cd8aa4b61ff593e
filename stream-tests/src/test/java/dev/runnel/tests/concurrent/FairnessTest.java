package dev.runnel.tests.concurrent;

import static dev.runnel.tests.concurrent.Fixtures.call;
import static dev.runnel.tests.concurrent.Fixtures.naturals;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Forks.collect;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Exit;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Forks that never block must leave the carriers to others now and then. Without that, these tests hang.
@Tag("concurrent")
class FairnessTest {
    private static final int CARRIERS = Integer.getInteger(
            "jdk.virtualThreadScheduler.parallelism", Runtime.getRuntime().availableProcessors());

    static List<Named<Stream<?>>> busyStreams() {
        return List.of(
                Named.of("a source", naturals()),
                Named.of("whole chunks", Stream.range(0, 100_000).forever()),
                Named.of("no elements", Stream.empty().forever()),
                Named.of("a pair", naturals().buffer(1)),
                Named.of("a pair in lockstep", naturals().interruptWhen(Stream.never())),
                Named.of("workers", naturals().mapPar(2, x -> x)));
    }

    @ParameterizedTest
    @MethodSource("busyStreams")
    void otherVirtualThreadsRunAndCancellationTakesEffect(Stream<?> busy) throws Exception {
        CountDownLatch started = new CountDownLatch(CARRIERS + 1);
        var runs = upTo(CARRIERS + 1).stream()
                .map(_ -> busy.onStart(started::countDown).fork(Sink.drain()))
                .toList();
        try {
            assertThat(started.await(20, TimeUnit.SECONDS))
                    .as("every fork starts")
                    .isTrue();
            var sleeper = call(() -> {
                for (int nap = 0; nap < 3; nap++) {
                    Thread.sleep(1);
                }
                return "awake";
            });
            assertThat(sleeper.task()).succeedsWithin(Duration.ofSeconds(20));
        } finally {
            runs.forEach(running -> running.toFuture().cancel(false));
        }
        assertThat(runs).allMatch(running -> running.cancel() instanceof Exit.Cancelled);
    }

    @ParameterizedTest
    @MethodSource("busyStreams")
    void aSleepingSignalInterruptsABusyStream(Stream<?> busy) {
        Stream<Integer> alarm = Stream.of(0).tap(_ -> Clock.sleep(Duration.ofMillis(10)));
        assertThat(collect(busy.drop(Long.MAX_VALUE).interruptWhen(alarm))).isEmpty();
    }
}
