package dev.runnel.tests.time;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.option.Throttle;
import dev.runnel.option.TokenBucket;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Operator;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.testkit.LawChecker;
import dev.runnel.testkit.ManualSource;
import dev.runnel.testkit.Marbles;
import dev.runnel.testkit.Probe;
import dev.runnel.testkit.StreamTestExtension;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// The laws, for the operators that keep time.
@Tag("time")
@ExtendWith(StreamTestExtension.class)
class TimedLawsTest {
    private static final Duration SECOND = ofSeconds(1);

    enum Timed {
        SCHEDULE(s -> s.schedule(Schedule.spaced(SECOND))),
        DELAY(s -> s.delay(SECOND)),
        THROTTLE(s -> s.throttle(1, SECOND)),
        GROUPED_WITHIN(s -> s.groupedWithin(2, SECOND)),
        GROUPED_WEIGHTED_WITHIN(s -> s.groupedWeightedWithin(3, n -> n, SECOND)),
        AGGREGATE_WITHIN(s -> s.aggregateWithin(Sink.collectAllN(2), Schedule.spaced(SECOND))),
        DEBOUNCE(s -> s.debounce(SECOND)),
        SAMPLE(s -> s.sample(SECOND)),
        KEEP_ALIVE(s -> s.keepAlive(ofMinutes(25), 0)),
        TIMEOUT(s -> s.timeout(SECOND)),
        TIMEOUT_FIRST(s -> s.timeoutFirst(SECOND)),
        TIMEOUT_TO(s -> s.timeoutTo(SECOND, Stream.of(0))),
        HALT_AFTER(s -> s.haltAfter(SECOND)),
        INTERRUPT_AFTER(s -> s.interruptAfter(SECOND));

        final Function<Stream<Integer>, Stream<?>> operator;

        Timed(Function<Stream<Integer>, Stream<?>> operator) {
            this.operator = operator;
        }
    }

    @ParameterizedTest
    @EnumSource
    void passesTheLawChecker(Timed timed) {
        assertThatCode(() -> LawChecker.ofOperator(timed.operator).check(List.of(1, 2, 3)))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @EnumSource
    void leavesNoTimerBehind(Timed timed, VirtualTime time) {
        timed.operator.apply(Stream.of(1, 2, 3).concat(Stream.never())).take(1).runDrain();
        Duration ended = time.elapsed();

        // A probe that waits in vain lets the clock run to the last timer.
        assertThatThrownBy(Probe.of(Stream.never())::next).isInstanceOf(AssertionError.class);
        assertThat(time.elapsed()).isEqualTo(ended);
    }

    @Test
    void groupedWithinStopsItsSourceWhileTheConsumerIsHeld(VirtualTime time) {
        AtomicInteger calls = new AtomicInteger();

        Probe.of(Stream.repeatCallable(calls::incrementAndGet).groupedWithin(100, SECOND))
                .next();
        time.advance(ofMinutes(1));

        assertThat(calls).hasValueBetween(1024, 100 + 2 * 1024 + 1);
    }

    @Test
    void timeoutDoesNotReadAhead(ManualSource<Integer> source) {
        source.emit(1, 2, 3);

        Probe.of(source.stream().timeout(SECOND)).expectNext(1);

        assertThat(source.expectNoDemand().unread()).isEqualTo(2);
    }

    @Test
    void aReleaseFinishesBeforeTheTimeoutIsThrown(VirtualTime time) {
        Stream<Object> slowToClose = Stream.never().ensuring(() -> Clock.sleep(ofSeconds(2)));

        Probe.of(slowToClose.timeout(SECOND)).expectFailure(TimeoutException.class);

        assertThat(time.elapsed()).hasSeconds(3);
    }

    @Test
    void timeoutsThatTieWithAProducerLoseNothing() {
        StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.suspend(1));
        Stream<Integer> producer = Stream.range(0, 50).schedule(Schedule.fixed(ofMillis(10)));
        List<Integer> received = new ArrayList<>();

        try (var _ = producer.fork(Sink.forEach(queue::offer))) {
            for (int attempt = 0; attempt < 200; attempt++) {
                Stream.fromQueue(queue)
                        .take(1)
                        .timeoutTo(ofMillis(5), Stream.empty())
                        .runForEach(received::add);
            }
        }

        assertThat(received).isEqualTo(Stream.range(0, 50).runCollect());
    }

    @Test
    void aGracefulStopEndsTicksAndDrainsTheOpenGroup(VirtualTime time) {
        var running = Stream.tick(SECOND).groupedWithin(100, ofMinutes(1)).fork(Sink.collectAll());
        time.advance(ofMillis(2500));

        assertThat(running.stop(ofMinutes(1))).isEqualTo(new Exit.Success<>(List.of(List.of(0L, 1L, 2L))));
        assertThat(time.elapsed()).isEqualTo(ofMillis(2500));
    }

    @Test
    void aggregatingLosesNothingWhateverTheRhythm() {
        for (int seed = 0; seed < 10; seed++) {
            Random source = new Random(seed);
            Random consumer = new Random(-seed);
            Stream<Integer> input = Stream.range(0, 60).tap(_ -> Clock.sleep(ofSeconds(source.nextInt(3))));
            Sink<Integer, Chunk<Integer>> upToFour = Sink.collectAllN(4);

            for (Stream<Chunk<Integer>> groups : List.of(
                    input.groupedWithin(4, ofSeconds(2)),
                    input.aggregate(upToFour),
                    input.aggregateWithin(upToFour, Schedule.fixed(ofSeconds(2))))) {
                assertThat(groups.tap(group -> assertThat(group).hasSizeBetween(1, 4))
                                .tap(_ -> Clock.sleep(ofSeconds(consumer.nextInt(5))))
                                .mapConcat(group -> group)
                                .runCollect())
                        .isEqualTo(Stream.range(0, 60).runCollect());
            }
        }
    }

    @Test
    void aSinkThatConsumesNothingFailsInsteadOfLooping() {
        assertThat(Probe.of(Stream.of(1).aggregate(Sink.take(0))).expectFailure(IllegalStateException.class))
                .hasMessageContaining("aggregate");
    }

    @Test
    void timeoutDoesNotCountAFlushDownstreamAndAFlushDoesNotRestartIt(VirtualTime time) {
        Stream<Long> ticks = Stream.tick(ofMillis(10)).take(3);
        Stream<Long> neverAnElement = Stream.tick(ofMillis(400)).filter(_ -> false);

        assertThat(ticks.timeout(SECOND).via(flushingFor(ofSeconds(2))).runCount())
                .isEqualTo(3);
        Duration start = time.elapsed();
        Probe.of(neverAnElement.timeout(SECOND)).expectFailure(TimeoutException.class);
        assertThat(time.elapsed().minus(start)).isEqualTo(SECOND);
    }

    @Test
    void aFlushIsPartOfADelay() {
        Probe.of(Stream.of(1).repeat(Schedule.fixed(SECOND)).via(flushingFor(ofMillis(300))))
                .expectNext(1)
                .expectNextAt(SECOND, 1);
    }

    private static <A> Pipeline<A, A> flushingFor(Duration duration) {
        return Pipeline.of(() -> new Operator<A, A>() {
            @Override
            public void element(A element, Downstream<A> out) {
                out.emit(element);
            }

            @Override
            public void idle(Downstream<A> out) throws InterruptedException {
                Clock.sleep(duration);
            }
        });
    }

    @Test
    void aReleaseThatFailsAfterATimeoutIsSuppressedInIt() {
        Exception release = new IOException();
        Stream<Object> stuck = Stream.never().ensuring(() -> {
            throw release;
        });

        assertThat(Probe.of(stuck.timeout(SECOND))
                        .expectFailure(TimeoutException.class)
                        .getSuppressed())
                .containsExactly(release);
    }

    @Test
    void cancelledWaitsLeaveTheirTokensInASharedBucket(VirtualTime time) {
        Stream<Integer> call = Stream.of(1).throttle(Throttle.sharing(TokenBucket.of(1, SECOND)));

        long passed = Stream.range(0, 100)
                .flatMap(_ -> call.timeoutTo(ofMillis(150), Stream.empty()), Concurrency.bounded(3))
                .runCount();

        assertThat(passed)
                .isBetween(time.elapsed().toSeconds(), time.elapsed().toSeconds() + 1)
                .isGreaterThan(3);
    }

    @Test
    void aSharedBucketServesInTurnAndStartsFullInEachTest() throws Exception {
        Throttle<Object> shared = Throttle.sharing(TokenBucket.of(1, SECOND));
        Stream<String> late = Stream.of("b").delay(ofMillis(1)).forever();

        for (int test = 0; test < 2; test++) {
            VirtualTime.run(_ -> Marbles.ofFrame(SECOND)
                    .expect(Stream.repeatValue("a").throttle(shared).merge(late.throttle(shared)), "aababa"));
        }
    }

    @Test
    void aDroppingThrottleKeepsBurstsThatAreWithinItsLimit() {
        Stream<Integer> bursts = Stream.tick(SECOND).take(5).flatMap(_ -> Stream.range(0, 10));

        assertThat(bursts.throttle(Throttle.of(100, SECOND).dropping()).runCount())
                .isEqualTo(50);
    }

    @Test
    void aHaltOrAStopEndsARepetition(VirtualTime time) {
        Stream<Integer> reconnecting = Stream.fromQueue(new StreamQueue<Integer>(BufferStrategy.unbounded()))
                .forever();
        Stream<Integer> polling = Stream.of(1).repeat(Schedule.spaced(ofMinutes(1)));

        assertThat(reconnecting.haltAfter(SECOND).runCollect()).isEmpty();
        assertThat(polling.haltAfter(SECOND).runCollect()).containsExactly(1);
        var running = polling.merge(reconnecting).grouped(9).fork(Sink.collectAll());
        time.settle();
        assertThat(running.stop(SECOND)).isEqualTo(new Exit.Success<>(List.of(List.of(1))));
        assertThat(time.elapsed()).hasSeconds(2);
    }

    @Test
    void aStopDoesNotPassOffAPartOfASharedOrQueuedStreamAsTheWhole(VirtualTime time) {
        BufferStrategy small = BufferStrategy.suspend(2);
        Stream<Integer> finite = Stream.range(0, 10).schedule(Schedule.spaced(SECOND));

        for (Stream<?> stream :
                List.of(finite.share(small), finite.toQueue(small).flatMap(Stream::fromQueue))) {
            var running = stream.fork(Sink.count());
            time.advance(ofMillis(1500));
            assertThat(running.stop(ofMinutes(1))).isEqualTo(new Exit.Success<>(10L));
        }
        var ticking =
                Stream.tick(SECOND).toQueue(small).flatMap(Stream::fromQueue).fork(Sink.count());
        time.advance(ofMillis(1500));
        assertThat(ticking.stop(ofMinutes(1))).isEqualTo(new Exit.Success<>(2L));
    }
}
