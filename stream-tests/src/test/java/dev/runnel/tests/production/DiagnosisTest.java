package dev.runnel.tests.production;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Command;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.option.Throttle;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosisTest {
    private static int explode(int n) {
        throw new IllegalStateException("boom");
    }

    private static List<String> frames(Throwable failure) {
        return Arrays.stream(failure.getStackTrace())
                .map(frame -> frame.getMethodName() + (frame.getLineNumber() < 0 ? " " + frame.getFileName() : ""))
                .toList();
    }

    @Test
    void aWorkersFailureShowsItsStageAndTheCaller() {
        Throwable failure =
                catchThrowable(Stream.of(1).mapPar(2, DiagnosisTest::explode).named("enrich")::runDrain);

        assertThat(failure).hasMessage("boom").hasNoSuppressedExceptions();
        assertThat(frames(failure))
                .startsWith("explode", "mapPar stage \"enrich\"", "runDrain")
                .containsOnlyOnce("aWorkersFailureShowsItsStageAndTheCaller");
    }

    @Test
    void aSequentialFailureShowsItsStageAndTheCallerOnce() {
        Stream<Integer> stream =
                Stream.of(1).named("read").map(DiagnosisTest::explode).named("parse");

        assertThat(frames(catchThrowable(stream::runDrain)))
                .startsWith("explode", "named stage \"parse\"", "runDrain")
                .containsOnlyOnce("aSequentialFailureShowsItsStageAndTheCallerOnce");
    }

    @Test
    void aSharedExceptionDoesNotGrow() {
        RuntimeException shared = new IllegalStateException();
        Set<Integer> sizes = new HashSet<>();

        for (int round = 0; round < 60; round++) {
            catchThrowable(Stream.fail(shared).buffer(1).named("job " + round).mapPar(1, x -> x)::runDrain);
            if (round >= 20) {
                sizes.add(shared.getStackTrace().length);
            }
        }

        assertThat(sizes).hasSize(1);
        assertThat(shared).hasNoSuppressedExceptions();
    }

    @Test
    void aSharedExceptionShowsOnlyItsLatestRun() {
        Stream<Object> failing = Stream.fail(new IllegalStateException()).buffer(1);
        catchThrowable(failing.named("first")::runDrain);

        assertThat(frames(catchThrowable(failing.named("second")::runCount)))
                .contains("buffer stage \"second\"", "runCount")
                .doesNotContain("buffer stage \"first\"", "runDrain");
    }

    @Test
    void aRunInsideACallbackKeepsBothStages() {
        Stream<Integer> inner = Stream.of(1).mapPar(1, DiagnosisTest::explode).named("inner");

        assertThat(frames(catchThrowable(
                        Stream.of(1).mapPar(1, _ -> inner.runCount()).named("outer")::runDrain)))
                .containsSubsequence(
                        "explode", "mapPar stage \"inner\"", "runCount", "mapPar stage \"outer\"", "runDrain");
    }

    @Test
    void aSilentChildProcessIsAWaitForIo() {
        try (var running = Command.of("sleep", "60").stdout().named("child").fork(Sink.drain())) {
            Awaitility.await()
                    .untilAsserted(
                            () -> assertThat(running.snapshot().toString()).contains("\"child\": waits for I/O"));
        }
    }

    @Test
    void aSnapshotReachesTheUpstreamOfShareAndToQueue() throws Exception {
        BufferStrategy strategy = BufferStrategy.suspend(4);
        Stream<Integer> slow = Stream.of(1).delay(ofMinutes(1)).named("slow");

        for (var reader : List.of(slow.share(strategy), slow.toQueue(strategy).flatMap(Stream::fromQueue))) {
            VirtualTime.run(time -> {
                try (var running = reader.concat(Stream.never()).fork(Sink.drain())) {
                    time.advance(ofSeconds(1));
                    assertThat(running.snapshot().toString()).contains("\"slow\": waits for timer");

                    time.advance(ofMinutes(1));
                    assertThat(running.snapshot().toString()).doesNotContain("slow");
                }
            });
        }
    }

    @Test
    void aSnapshotReachesIntoASinkOnTheSide() throws Exception {
        Pipeline<Integer, Integer> stuck = Pipeline.fromFunction(s -> s.mapPar(2, x -> {
            Clock.sleep(ofMinutes(1));
            return x;
        }));

        VirtualTime.run(time -> {
            try (var running = Stream.of(1).tapSink(stuck.into(Sink.drain())).fork(Sink.drain())) {
                time.advance(ofSeconds(1));
                assertThat(running.snapshot().toString()).contains("mapPar: waits for user code, calls 1");
            }
        });
    }

    @Test
    void aNameLabelsTheThreadsOfItsStage() {
        Stream<String> threads = Stream.fromCallable(
                        () -> Thread.currentThread().getName())
                .timeout(ofMinutes(1))
                .named("read")
                .mapPar(1, reader -> reader + " " + Thread.currentThread().getName())
                .named("enrich");

        assertThat(threads.runHead()).contains("runnel-read runnel-enrich");
    }

    /// Sleeps in the stage called `slow`.
    private static ThrowingFunction<Integer, Integer> work(String stage, String slow) {
        return n -> {
            Clock.sleep(stage.equals(slow) && n > 50 ? Duration.ofDays(1) : Duration.ZERO);
            return n;
        };
    }

    @ParameterizedTest
    @ValueSource(strings = {"read", "parse", "enrich", "check", "save", ""})
    void aSnapshotPointsAtTheSlowStage(String slow) throws Exception {
        Stream<Integer> job = Stream.iterate(0, n -> n + 1)
                .map(work("read", slow))
                .named("read")
                .flatMap(n -> Stream.of(n).map(work("parse", slow)))
                .buffer(4)
                .named("parse")
                .mapPar(2, work("enrich", slow))
                .named("enrich")
                .map(work("check", slow))
                .timeout(Duration.ofDays(2))
                .named("check")
                .map(work("save", slow))
                .named("save");

        VirtualTime.run(time -> {
            try (var running = job.fork(Sink.forEach(work("", slow)::apply))) {
                time.settle();

                assertThat(running.snapshot().busy())
                        .as("%s", running.snapshot())
                        .singleElement()
                        .satisfies(part -> {
                            assertThat(part.name()).isEqualTo(slow);
                            assertThat(part.location().orElseThrow().getMethodName())
                                    .contains("work");
                        });
            }
        });
    }

    @Test
    void aSnapshotPrintsAsAShortTree() throws Exception {
        Stream<Long> job = Stream.range(0, 100)
                .flatMap(_ -> Stream.tick(ofMinutes(1)).drop(1), Concurrency.bounded(50))
                .named("poll");

        VirtualTime.run(time -> {
            try (var running = job.fork(Sink.drain())) {
                time.settle();

                assertThat(running.snapshot()).hasToString("""
                        run: waits for upstream
                          "poll": waits for upstream
                            flatMap: waits for upstream, buffer 0/32
                              50 x fork: waits for timer""");
            }
        });
    }

    @Test
    void stallsDropsAndRetriesAreFlightRecorderEvents(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("events.jfr");
        try (var recording = new jdk.jfr.Recording()) {
            recording.enable("dev.runnel.Stall").withoutThreshold();
            recording.start();
            VirtualTime.run(_ -> Stream.range(0, 9)
                    .concat(Stream.fail(new IOException("secret")))
                    .retry(Schedule.spaced(ofSeconds(2)))
                    .named("read")
                    .buffer(1)
                    .named("queue")
                    .tap(_ -> Clock.sleep(ofSeconds(1)))
                    .take(12)
                    .throttle(Throttle.of(1, ofMinutes(1)).dropping())
                    .named("limit")
                    .runDrain());
            recording.dump(file);
        }

        List<RecordedEvent> events = RecordingFile.readAllEvents(file).stream()
                .filter(event -> event.getEventType().getName().startsWith("dev.runnel"))
                .toList();
        assertThat(events)
                .map(event -> event.getEventType().getName() + " " + event.getString("stage"))
                .containsOnly("dev.runnel.Stall queue", "dev.runnel.Drop limit", "dev.runnel.Retry read");
        assertThat(events.toString()).contains("IOException", "delay = 2").doesNotContain("secret");
    }
}
