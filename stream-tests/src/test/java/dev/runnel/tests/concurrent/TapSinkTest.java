package dev.runnel.tests.concurrent;

import static dev.runnel.runtime.BufferStrategy.suspend;
import static dev.runnel.tests.concurrent.Fixtures.naturals;
import static dev.runnel.tests.concurrent.Forks.collect;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.Tasks;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.testkit.VirtualTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("concurrent")
class TapSinkTest {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration AGES = Duration.ofDays(1000);

    private final Exception boom = new IllegalStateException("boom");
    private final AtomicInteger count = new AtomicInteger();
    private final List<String> events = new CopyOnWriteArrayList<>();

    @Test
    void tapSinkSeesEachElementFirstAndItsEnd() {
        List<Object> log = new ArrayList<>();
        naturals()
                .tapSink(Sink.<Integer>forEach(x -> log.add("side" + x)).map(_ -> log.add("end")))
                .take(2)
                .runForEach(log::add);
        assertThat(log).containsExactly("side0", 0, "side1", 1, "end");
        assertThat(collect(Stream.of(1, 2, 3).tapSink(Sink.head()))).containsExactly(1, 2, 3);
    }

    static List<UnaryOperator<Stream<Integer>>> boundaries() {
        return List.of(
                s -> s.buffer(4),
                s -> s.mapPar(4, x -> x).buffer(2),
                s -> s.timeout(Duration.ofDays(1)).buffer(2),
                s -> s.merge(Stream.never()),
                s -> Stream.of(1).flatMap(_ -> s, Concurrency.bounded(2)),
                s -> s.groupedWithin(2, Duration.ofDays(1)).mapConcat(all -> all),
                s -> s.aggregate(Sink.collectAllN(2)).mapConcat(all -> all),
                s -> s.groupByKey(x -> x % 2, (_, group) -> group),
                s -> s.share(suspend(4)),
                s -> s.share(suspend(4)).buffer(2),
                s -> s.toQueue(suspend(4)).flatMap(Stream::fromQueue),
                s -> s.toQueue(suspend(4)).flatMap(Stream::fromQueue).buffer(2));
    }

    @ParameterizedTest
    @MethodSource("boundaries")
    void tapSinkEndsItsSinkExactlyIfTheConsumerBeyondABoundaryHasHadEnough(UnaryOperator<Stream<Integer>> boundary)
            throws Exception {
        VirtualTime.run(_ -> {
            List<Long> saved = new CopyOnWriteArrayList<>();
            Sink<Integer, ?> slow = Sink.<Integer, Long>fold(0L, (sum, _) -> {
                        Clock.sleep(Duration.ofSeconds(1));
                        return sum + 1;
                    })
                    .map(saved::add);
            Stream<Integer> tapped = boundary.apply(Stream.range(0, 1000).tapSink(slow));

            assertThatThrownBy(() -> tapped.runForEach(_ -> {
                        throw new IllegalStateException();
                    }))
                    .isInstanceOf(IllegalStateException.class);
            assertThat(saved).isEmpty();

            assertThat(tapped.tap(_ -> Clock.sleep(Duration.ofMillis(1)))
                            .take(10)
                            .runCount())
                    .isEqualTo(10);
            assertThat(saved).singleElement().matches(sum -> sum >= 10 && sum < 1000);
        });
    }

    @ParameterizedTest
    @MethodSource("boundaries")
    void aCancellationEndsTheWaitForATappedSinkThatIsStuck(UnaryOperator<Stream<Integer>> boundary) throws Exception {
        VirtualTime.run(time -> {
            Sink<Integer, ?> stuck = Sink.forEach(x -> Clock.sleep(Duration.ofDays(x == 2 ? 1000 : 0)));
            var run = boundary.apply(Stream.range(0, 9).tapSink(stuck))
                    .tap(_ -> Clock.sleep(Duration.ofSeconds(1)))
                    .fork(Sink.head());
            time.advance(Duration.ofSeconds(2));
            long before = Clock.nanoTime();

            assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);

            assertThat(Clock.nanoTime()).isEqualTo(before);
        });
    }

    @Test
    void tapSinkHandsItsSinkTheFailureAfterWhatThatHolds() {
        List<Object> groups = new ArrayList<>();
        Sink<Integer, ?> sink = Pipeline.<Integer, Chunk<Integer>>fromFunction(s -> s.grouped(9))
                .into(Sink.forEach(groups::add));

        outcome(Stream.of(1, 2).concat(Stream.fail(boom)).tapSink(sink));

        assertThat(groups).containsExactly(List.of(1, 2));
    }

    @Test
    void tapSinkTakesNoFailureForAnEndAndPassesOnItsOwn() {
        outcome(Stream.of(1).concat(Stream.fail(boom)).tapSink(Sink.count().map(_ -> count.incrementAndGet())))
                .is(List.of(1), boom);
        assertThat(count).hasValue(0);
        outcome(Stream.of(1, 2).tapSink(Sink.count().flatMap(_ -> Sink.fail(boom))))
                .is(List.of(1, 2), boom);
    }

    @ParameterizedTest
    @MethodSource("boundaries")
    void aRunWhoseTappedSinkWasUndoneFailsThoughItsConsumerLeftEarlier(UnaryOperator<Stream<Integer>> boundary)
            throws Exception {
        Stream<Integer> two = Stream.of(0, 1);
        Sink<Integer, ?> failsToCommit = Sink.<Integer>count().flatMap(_ -> Sink.fail(boom));
        Sink<Integer, ?> failsLate = Sink.forEach(x -> {
            if (x == 2) {
                Clock.sleep(SECOND.multipliedBy(9));
                throw boom;
            }
        });
        Stream<Integer> open = Stream.range(0, 3).concat(Stream.never()).tapSink(saving());
        ThrowingFunction<Integer, Integer> failsAtTwo = x -> {
            if (x == 2) {
                throw boom;
            }
            return x;
        };
        for (Stream<Integer> tapped : List.of(
                two.tapSink(failsToCommit),
                two.concat(Stream.never()).tapSink(failsToCommit),
                Stream.range(0, 3).tapSink(failsLate),
                two.concat(Stream.fail(boom)).tapSink(saving()),
                open.mapPar(2, failsAtTwo),
                open.buffer(2).map(failsAtTwo),
                open.toQueue(suspend(4)).flatMap(Stream::fromQueue).mapPar(2, failsAtTwo),
                open.merge(Stream.of(0).delay(Duration.ofMillis(1)).concat(Stream.fail(boom))),
                Stream.range(0, 3).tapSink(saving()).map(failsAtTwo))) {
            VirtualTime.run(_ ->
                    assertThatThrownBy(() -> firstOf(boundary.apply(tapped))).isSameAs(boom));
        }
        assertThat(events).doesNotContain("saved");
    }

    static List<UnaryOperator<Stream<Integer>>> waysForAFailure() {
        return List.of(
                s -> naturals().zipWith(s, Integer::sum),
                s -> s.via(Pipeline.<Integer, Integer>generate((in, out) -> {
                    for (Integer x = in.read(); x != null; x = in.read()) {
                        out.write(x);
                    }
                })),
                s -> s.transduce(Sink.head()).map(Optional::orElseThrow),
                s -> s.mapError(IllegalArgumentException::new),
                s -> s.mapError(_ -> new IllegalArgumentException("boom")),
                s -> s.retry(Schedule.recurs(0)),
                s -> s.share(suspend(4)).merge(Stream.empty()),
                s -> s.timeout(AGES));
    }

    @ParameterizedTest
    @MethodSource("waysForAFailure")
    void aLossIsReportedWhicheverWayItsFailureTakesToTheBoundary(UnaryOperator<Stream<Integer>> way) throws Exception {
        Stream<Integer> two = Stream.of(0, 1);
        Stream<Integer> undone = two.concat(Stream.fail(boom)).tapSink(saving());
        Stream<Integer> unreleased = two.ensuring(() -> {
            throw boom;
        });
        Stream<Integer> both = two.concat(Stream.fail(new IllegalStateException("an earlier boom")))
                .ensuring(() -> {
                    throw boom;
                });
        for (Stream<Integer> losing : List.of(undone, unreleased, both)) {
            VirtualTime.run(
                    _ -> assertThatThrownBy(() -> firstOf(way.apply(losing).buffer(4)))
                            .hasMessageEndingWith("boom"));
        }
    }

    @Test
    void aTimeoutThatUndoesASinkFailsAConsumerThatStopsOnWhatWasFlushed() throws Exception {
        Stream<Integer> stalling = Stream.of(1).concat(Stream.never()).tapSink(saving());
        VirtualTime.run(_ -> assertThatThrownBy(stalling.timeout(SECOND).grouped(9)::runHead)
                .hasCauseInstanceOf(TimeoutException.class));
    }

    @Test
    void aLossThatWasHandledMakesNoLossOfALaterFailure() throws Exception {
        Stream<Integer> recovered = Stream.<Integer>fail(new IllegalArgumentException())
                .tapSink(saving())
                .catchAll(_ -> Stream.of(7))
                .concat(Stream.fail(boom));
        VirtualTime.run(_ -> assertThat(
                        recovered.buffer(4).tap(_ -> Clock.sleep(SECOND)).runHead())
                .hasValue(7));
    }

    @ParameterizedTest
    @MethodSource("boundaries")
    void anInterruptionEndsTheSinkUnlessItsSignalFails(UnaryOperator<Stream<Integer>> boundary) throws Exception {
        Stream<Integer> quiet =
                boundary.apply(Stream.of(1).concat(Stream.never()).tapSink(saving()));
        Stream<Long> failing = Stream.of(0L).delay(SECOND).flatMap(_ -> Stream.fail(boom));

        VirtualTime.run(_ -> quiet.interruptAfter(SECOND).runDrain());
        VirtualTime.run(
                _ -> assertThatThrownBy(quiet.interruptWhen(failing)::runDrain).isSameAs(boom));

        assertThat(events).containsExactly("saved", "cancelled");
    }

    @ParameterizedTest
    @MethodSource("boundaries")
    void aTimeoutThatWasHandledMakesNoLossOfALaterFailure(UnaryOperator<Stream<Integer>> boundary) throws Exception {
        Stream<Integer> recovered = Stream.<Integer>never()
                .tapSink(saving())
                .timeoutTo(SECOND, Stream.of(7, 8))
                .concat(Stream.fail(boom));
        VirtualTime.run(_ -> firstOf(boundary.apply(recovered.buffer(4))));
        assertThat(events).containsExactly("cancelled");
    }

    @ParameterizedTest
    @MethodSource("boundaries")
    void aTimeoutOrASignalThatUndoesASinkFailsAConsumerThatHasLeft(UnaryOperator<Stream<Integer>> boundary)
            throws Exception {
        Stream<Integer> quiet =
                Stream.of(0, 1).concat(Stream.never()).tapSink(saving()).buffer(2);
        Duration soon = Duration.ofMillis(1);
        Stream<Long> failing = Stream.of(0L).delay(soon).flatMap(_ -> Stream.fail(boom));
        VirtualTime.run(_ -> {
            assertThatThrownBy(() -> firstOf(boundary.apply(quiet.timeout(soon).buffer(4))))
                    .hasCauseInstanceOf(TimeoutException.class);
            assertThatThrownBy(() ->
                            firstOf(boundary.apply(quiet.interruptWhen(failing).buffer(4))))
                    .isSameAs(boom);
        });
    }

    @Test
    void aTimeoutStillReachesAStuckSinkThatHasBeenDismissed() throws Exception {
        Stream<Integer> limited = Stream.of(0, 1)
                .tapSink(Sink.forEach(x -> Clock.sleep(AGES.multipliedBy(x))))
                .timeout(SECOND.multipliedBy(5));
        for (Stream<Integer> leaving : List.of(
                limited.interruptAfter(SECOND),
                limited.buffer(2).tap(_ -> Clock.sleep(SECOND)).take(1))) {
            VirtualTime.run(_ -> {
                long before = Clock.nanoTime();
                assertThatThrownBy(leaving::runDrain).hasCauseInstanceOf(TimeoutException.class);
                assertThat(Clock.nanoTime() - before).isEqualTo(5 * SECOND.toNanos());
            });
        }
    }

    @Test
    void aReleaseThatFailsBeyondABoundaryMakesALossOfTheFailureThatSpoiledIt() throws Exception {
        Exception unreleased = new IllegalArgumentException();
        Stream<Integer> both = Stream.acquireRelease(() -> 1, _ -> {
                    throw unreleased;
                })
                .flatMap(x -> Stream.of(x).concat(Stream.fail(boom)));
        VirtualTime.run(_ ->
                assertThatThrownBy(() -> firstOf(both.buffer(4))).isSameAs(boom).hasSuppressedException(unreleased));
    }

    @Test
    void aTimeLimitWithAFallbackNeverFails() throws Exception {
        Stream<Integer> limited = Stream.of(1)
                .concat(Stream.never())
                .tapSink(saving())
                .ensuring(() -> Clock.sleep(SECOND.multipliedBy(9)))
                .timeoutTo(Duration.ofMillis(1), Stream.of(7));
        VirtualTime.run(_ -> firstOf(limited.buffer(4)));
        assertThat(events).containsExactly("cancelled");
    }

    @Test
    void anInterruptionLetsACallOfTheSinkFinish() throws Exception {
        Sink<Integer, ?> slow = Sink.<Integer, Integer>fold(0, (seen, _) -> {
                    Clock.sleep(SECOND.multipliedBy(2));
                    return seen + 1;
                })
                .map(seen -> events.add("saved " + seen));
        VirtualTime.run(_ ->
                naturals().tapSink(slow).interruptAfter(SECOND.multipliedBy(3)).runDrain());
        assertThat(events).containsExactly("saved 2");
    }

    @ParameterizedTest
    @MethodSource("boundaries")
    void aSinkThatIsEndedSeesNoCancellation(UnaryOperator<Stream<Integer>> boundary) throws Exception {
        VirtualTime.run(_ -> firstOf(boundary.apply(naturals().tapSink(saving()))));

        assertThat(events).containsExactly("saved");
    }

    @Test
    void aRunInsideACallThatIsCancelledSavesNothing() throws Exception {
        Stream<Integer> partial = Stream.of(1).concat(Stream.never()).tapSink(saving());

        VirtualTime.run(_ -> firstOf(Stream.of(Stream.of(1), partial).mapPar(2, Stream::runCount)));
        VirtualTime.run(_ -> firstOf(Stream.of(Stream.of(1), partial.buffer(2)).mapPar(2, Stream::runCount)));

        assertThat(events).containsExactly("cancelled", "cancelled");
    }

    @Test
    void aCancellationReachesASinkThatWasDismissedEarlier() throws Exception {
        VirtualTime.run(time -> {
            Stream<Integer> background = Stream.of(1).tapSink(Sink.forEach(_ -> Clock.sleep(AGES)));
            var run = Stream.of(0).delay(SECOND).drainFork(background).fork(Sink.drain());
            time.advance(SECOND.multipliedBy(2));
            long before = Clock.nanoTime();

            assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);
            assertThat(Clock.nanoTime()).isEqualTo(before);
        });
    }

    @Test
    void aTimeoutReachesASinkThatIsEndingAfterATake() throws Exception {
        Sink<Integer, ?> slowToEnd = Sink.<Integer>count().map(all -> {
            Clock.sleep(AGES);
            return all;
        });
        VirtualTime.run(_ -> {
            long before = Clock.nanoTime();
            assertThatThrownBy(naturals().tapSink(slowToEnd).take(1).timeout(SECOND)::runDrain)
                    .hasCauseInstanceOf(TimeoutException.class);
            assertThat(Clock.nanoTime() - before).isEqualTo(SECOND.toNanos());
        });
    }

    @Test
    void aCancellationThatIsMeantForAnotherRunUndoesNothing() throws Exception {
        Stream<Integer> slow =
                naturals().tap(_ -> Clock.sleep(SECOND)).tapSink(saving()).buffer(2);
        VirtualTime.run(time -> {
            Running<Optional<Integer>> outliving;
            try (var task = Tasks.fork(() -> slow.fork(Sink.head()))) {
                outliving = task.join();
            }
            assertThat(outliving.join()).hasValue(0);

            var releasing = Stream.never().ensuring(slow::runHead).fork(Sink.drain());
            time.advance(SECOND);
            assertThat(releasing.cancel()).isInstanceOf(Exit.Cancelled.class);
        });

        assertThat(events).containsExactly("saved", "saved");
    }

    /// Leaves a second after the first element, by when upstream has read ahead as far as it can.
    private static void firstOf(Stream<?> stream) {
        stream.tap(_ -> Clock.sleep(SECOND)).runHead();
    }

    private Sink<Integer, Boolean> saving() {
        return Sink.unwrapScoped(scope -> {
            scope.onCancel(() -> events.add("cancelled"));
            return Sink.<Integer>count().map(_ -> events.add("saved"));
        });
    }
}
