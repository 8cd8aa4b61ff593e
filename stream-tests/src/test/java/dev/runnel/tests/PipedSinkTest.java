package dev.runnel.tests;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import dev.runnel.runtime.Pair;
import dev.runnel.testkit.LawChecker;
import dev.runnel.testkit.VirtualTime;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// `pipeline.into(sink)`.
class PipedSinkTest extends Logged {
    private static final Pipeline<Integer, Integer> STEP = Pipeline.of(() -> (x, out) -> out.emit(10 * x));

    private final Stream<Integer> digits = Stream.of(1, 2, 3);

    static List<Pipeline<Integer, Integer>> timesTen() {
        return List.of(STEP, Pipeline.fromFunction(s -> s.map(x -> 10 * x)), Pipeline.generate((in, out) -> {
            for (Integer x = in.read(); x != null; x = in.read()) {
                out.write(10 * x);
            }
        }));
    }

    static List<Pipeline<Integer, Integer>> concurrentPipelines() {
        return List.of(
                Pipeline.fromFunction(s -> s.via(STEP).buffer(1)),
                Pipeline.fromFunction(s -> s.mapPar(2, x -> 10 * x).buffer(8)),
                Pipeline.fromFunction(s -> s.via(STEP).buffer(8).timeout(Duration.ofDays(1))),
                Pipeline.fromFunction(
                        s -> s.via(STEP).timeout(Duration.ofDays(1)).merge(Stream.empty())),
                Pipeline.fromFunction(s -> s.groupedWithin(2, Duration.ofSeconds(1))
                        .mapConcat(all -> all)
                        .via(STEP)));
    }

    @ParameterizedTest
    @MethodSource("concurrentPipelines")
    void aConcurrentPipelineTakesALongInputThatIsPushedToIt(Pipeline<Integer, Integer> pipeline) {
        Sink<Integer, Long> sum = pipeline.into(Sink.sum(x -> x));

        assertThat(Stream.range(0, 1000).run(sum.zip(sum))).isEqualTo(new Pair<>(4_995_000L, 4_995_000L));
        assertThat(Stream.range(0, 1000).tapSink(sum).take(500).runCount()).isEqualTo(500);
    }

    @ParameterizedTest
    @MethodSource({"timesTen", "concurrentPipelines"})
    void worksWhereverASinkDoes(Pipeline<Integer, Integer> pipeline) {
        Sink<Integer, Long> sum = pipeline.into(Sink.sum(x -> x));

        assertThat(digits.run(sum)).isEqualTo(60);
        assertThat(digits.run(sum.zip(Sink.count()))).isEqualTo(new Pair<>(60L, 3L));
        assertThat(digits.<Long>run(sum.flatMap(_ -> Sink.count()))).isZero();
        assertThat(digits.transduce(sum).runCollect()).containsExactly(60L);
        assertThat(digits.run(pipeline.into(Sink.head()).zip(sum))).isEqualTo(new Pair<>(Optional.of(10), 60L));
    }

    @ParameterizedTest
    @MethodSource({"timesTen", "concurrentPipelines"})
    void keepsTheLaws(Pipeline<Integer, Integer> pipeline) {
        Sink<Integer, Chunk<Integer>> all = pipeline.into(Sink.collectAll());

        assertThatCode(() -> LawChecker.ofSink(all).check(List.of(1, 2, 3))).doesNotThrowAnyException();
        assertThatCode(() -> LawChecker.ofSink(all.zip(all)).check(List.of(1, 2, 3)))
                .doesNotThrowAnyException();
    }

    @ParameterizedTest
    @MethodSource("timesTen")
    void anEarlyEndFailsOnlyWhoeverReadsOn(Pipeline<Integer, Integer> pipeline) {
        Sink<Integer, Optional<Integer>> first = pipeline.into(Sink.head());

        assertThat(digits.run(first)).hasValue(10);
        assertThatIllegalStateException()
                .isThrownBy(() -> digits.run(first.flatMap(_ -> Sink.count())))
                .withMessageStartingWith("into ");
        assertThatIllegalStateException()
                .isThrownBy(digits.peel(first, (_, rest) -> rest)::runDrain)
                .withMessageStartingWith("into ");
    }

    @Test
    void aConcurrentPipelineMayHaveReadToTheEnd() {
        Pipeline<Integer, Integer> buffered =
                Pipeline.fromFunction(s -> s.via(STEP).buffer(8));

        assertThat(digits.run(buffered.into(Sink.collectAll()))).containsExactly(10, 20, 30);
        assertThatIllegalStateException()
                .isThrownBy(digits.peel(buffered.into(Sink.head()), (_, rest) -> rest)::runDrain)
                .withMessageStartingWith("into ");
    }

    @Test
    void aSinkThatReadsNothingLeavesAllToTheNext() {
        Sink<Integer, String> unread = STEP.into(Sink.succeed("none"));
        assertThat(digits.<Long>run(unread.flatMap(_ -> Sink.count()))).isEqualTo(3);
    }

    @Test
    void aPipelineThatStopsEarlyMayHaveReadAhead() {
        Sink<Integer, Long> two = Pipeline.<Integer, Integer>fromFunction(
                        s -> s.rechunk(3).take(2))
                .into(Sink.count());

        assertThat(digits.run(two)).isEqualTo(2);
        assertThatIllegalStateException()
                .isThrownBy(digits.transduce(two)::runDrain)
                .withMessageStartingWith("into ");
    }

    @Test
    void readsOnDemandAndOnTheCallersThread() {
        Thread caller = Thread.currentThread();
        Pipeline<Integer, Thread> threads = Pipeline.fromFunction(s -> s.map(_ -> Thread.currentThread()));

        assertThat(digits.tap(this::log).run(threads.into(Sink.head()))).hasValue(caller);
        assertLog("1");
    }

    @Test
    void whatThePipelineHoldsComesBeforeAFailure() {
        Pipeline<Integer, Integer> sizes =
                Pipeline.fromFunction(s -> s.grouped(2).map(List::size));

        assertFails(digits.concat(Stream.fail(e)).transduce(sizes.into(Sink.forEach(this::log))), "2 1", e);
    }

    @Test
    void aSinkThatIsPushedHearsThatItsInputIsIdle() {
        Pipeline<Integer, Integer> noting = Pipeline.of(() -> new Operator<>() {
            @Override
            public void element(Integer x, Downstream<Integer> out) {
                log(x);
            }

            @Override
            public void idle(Downstream<Integer> out) {
                log("idle");
            }
        });
        Stream<Integer> pausing = Stream.of(1, 2).concat(Stream.fromFuture(CompletableFuture.completedFuture(3)));

        pausing.tapSink(Pipeline.<Integer, Integer>fromFunction(s -> s.via(noting))
                        .into(Sink.drain()))
                .runDrain();

        assertLog("1 2 idle 3");
    }

    @Test
    void aRetryOfAnInputIsRefusedRatherThanSkipAnElement() {
        UnaryOperator<Stream<Integer>> retried = s -> s.map(x -> 6 / (2 - x)).retry(Schedule.recurs(1));
        Sink<Integer, ?> sink =
                Pipeline.<Integer, Integer>fromFunction(retried::apply).into(Sink.collectAll());

        assertThatIllegalStateException()
                .isThrownBy(digits.tapSink(sink)::runDrain)
                .withMessageContaining("cannot be retried")
                .withCauseInstanceOf(ArithmeticException.class);
        assertThatIllegalStateException()
                .isThrownBy(() -> digits.run(sink.flatMap(Sink::succeed)))
                .withMessageContaining("cannot be retried");
        assertThatIllegalStateException()
                .isThrownBy(digits.peel(Sink.head(), (_, rest) -> retried.apply(rest))::runDrain)
                .withMessageContaining("cannot be retried")
                .withCauseInstanceOf(ArithmeticException.class);
        assertThatIllegalStateException()
                .isThrownBy(digits.peel(Sink.head(), (_, rest) -> retried.apply(rest.rechunk(9)))::runDrain)
                .withMessageContaining("cannot be retried");
    }

    static List<UnaryOperator<Stream<Integer>>> readingElsewhere() {
        return List.of(
                s -> s.toQueue(BufferStrategy.suspend(9)).flatMap(Stream::fromQueue),
                s -> s.share(BufferStrategy.suspend(9)),
                s -> Stream.fromPublisher(s.toPublisher()),
                s -> Stream.fromCallable(s::runCollect).mapConcat(all -> all),
                s -> Stream.fromJavaStream(s::toJavaStream),
                s -> Stream.fromChannel(s.toChannel()),
                s -> Stream.of(7, 8).peel(Sink.head(), (_, _) -> s));
    }

    @ParameterizedTest
    @MethodSource("readingElsewhere")
    void anInputIsRefusedWhereItWouldLookLikeAnother(UnaryOperator<Stream<Integer>> operators) {
        Pipeline<Integer, Integer> pipeline = Pipeline.fromFunction(operators::apply);
        Sink<Integer, Chunk<Integer>> all = pipeline.into(Sink.collectAll());

        assertThat(digits.via(pipeline).runCollect()).containsExactly(1, 2, 3);
        assertThat(digits.run(all)).containsExactly(1, 2, 3);
        assertThatIllegalStateException()
                .isThrownBy(() -> digits.run(all.flatMap(Sink::succeed)))
                .withMessageContaining("only by its own operators");
        assertThatIllegalStateException()
                .isThrownBy(digits.tapSink(all)::runDrain)
                .withMessageContaining("only by its own operators");
    }

    @Test
    void aPipelineOnAStreamCanRunItAgain() {
        assertThat(digits.via(Pipeline.<Integer, Integer>fromFunction(
                                s -> s.take(1).concat(s)))
                        .runCollect())
                .containsExactly(1, 1, 2, 3);
    }

    static List<UnaryOperator<Stream<Integer>>> droppingWhatTheyHaveRead() {
        return List.of(
                s -> s.grouped(9).flatMap(Stream::fromIterable).take(1),
                s -> Stream.of(0).flatMap(_ -> s.rechunk(2).take(1)),
                s -> Stream.of(0).flatMap(_ -> s.rechunk(9).take(1)),
                s -> Stream.of(0)
                        .flatMap(_ ->
                                s.buffer(9).tap(_ -> Clock.sleep(ofSeconds(1))).take(1)),
                s -> Stream.of(0).flatMap(_ -> s.rechunk(9).take(1), Concurrency.bounded(2)),
                s -> Stream.of(0).zipWith(s.rechunk(9), Integer::sum),
                s -> s.groupByKey(
                        _ -> 0,
                        (_, group) -> group.grouped(9).mapConcat(all -> all).take(1)),
                s -> s.groupByKey(
                        _ -> 0,
                        (_, group) -> group.map(x -> 6 / (2 - x))
                                .catchAll(_ -> Stream.empty())
                                .buffer(1)),
                s -> s.partition(x -> x < 3, small -> small.take(1), large -> large),
                s -> s.partition(x -> x < 3, small -> small.take(0), large -> large),
                s -> s.broadcast(BufferStrategy.suspend(9), List.of(all -> all, all -> all.take(1))),
                s -> s.grouped(9)
                        .<Integer>flatMap(_ -> Stream.fail(new Boom("E")))
                        .catchAll(_ -> Stream.empty()),
                s -> s.buffer(9).tap(_ -> Clock.sleep(ofSeconds(1))).take(2).buffer(9),
                s -> s.mapPar(9, x -> 6 / (2 - x)).catchAll(_ -> Stream.empty()),
                s -> s.tapSink(Sink.<Integer>count().flatMap(_ -> Sink.fail(new Boom("E"))))
                        .catchAll(_ -> Stream.empty()),
                s -> s.buffer(9).tap(_ -> Clock.sleep(ofSeconds(2))).timeoutTo(ofSeconds(1), Stream.empty()),
                s -> s.buffer(9).tap(_ -> Clock.sleep(ofSeconds(2))).haltAfter(ofSeconds(1)),
                s -> s.buffer(9).tap(_ -> Clock.sleep(ofSeconds(2))).interruptAfter(ofSeconds(1)));
    }

    static List<UnaryOperator<Stream<Integer>>> cuttingOnlyOtherStreams() {
        Stream<Integer> cut = Stream.<Integer>fail(new Boom("E"))
                .catchAll(_ -> Stream.range(0, 9))
                .take(1);
        return List.of(
                s -> s.flatMap(_ -> cut),
                s -> s.grouped(9).flatMap(_ -> cut),
                s -> s.buffer(9).flatMap(_ -> cut.buffer(1)).buffer(9),
                s -> s.flatMap(_ -> cut, Concurrency.bounded(2)),
                s -> s.merge(cut),
                s -> cut.concat(s),
                s -> s.groupByKey(x -> x, (_, group) -> group.flatMap(_ -> cut)),
                s -> s.partition(x -> x < 3, small -> small.merge(cut), large -> large),
                s -> Stream.of(0).flatMap(_ -> s.grouped(9).flatMap(_ -> cut)),
                s -> Stream.of(0).flatMap(_ -> s.buffer(9).flatMap(_ -> cut)),
                s -> s.zipWith(Stream.range(0, 9), Integer::sum),
                s -> s.transduce(Sink.take(2)).mapConcat(all -> all),
                s -> s.groupedWithin(2, ofSeconds(1)).mapConcat(all -> all).timeout(ofSeconds(9)),
                s -> s.tapSink(Sink.head()).via(STEP).groupByKey(x -> x, (_, group) -> group));
    }

    @ParameterizedTest
    @MethodSource("droppingWhatTheyHaveRead")
    void nothingFollowsAPipelineThatWasCutShortAfterTheEndOfItsInput(UnaryOperator<Stream<Integer>> operators)
            throws Exception {
        VirtualTime.run(_ -> assertThatIllegalStateException()
                .isThrownBy(() -> restAfter(operators))
                .withMessageStartingWith("into "));
    }

    @ParameterizedTest
    @MethodSource("cuttingOnlyOtherStreams")
    void aPipelineThatCutsOnlyOtherStreamsHasConsumedItsInput(UnaryOperator<Stream<Integer>> operators)
            throws Exception {
        VirtualTime.run(_ -> assertThat(restAfter(operators)).isEmpty());
    }

    private Chunk<Integer> restAfter(UnaryOperator<Stream<Integer>> operators) {
        Sink<Integer, Long> first =
                Pipeline.<Integer, Integer>fromFunction(operators::apply).into(Sink.count());
        return digits.run(first.flatMap(_ -> Sink.collectAll()));
    }

    @Test
    void aSinkInEachRoundOfARecursionLeavesThatATailCall() {
        assertThat(rounds(100_000).onLooseEnd(_ -> {}).runCount()).isZero();
    }

    private static Stream<Long> rounds(int left) {
        return Stream.of(1)
                .transduce(STEP.into(Sink.count()))
                .drop(1)
                .concat(Stream.of(left).flatMap(_ -> left == 0 ? Stream.empty() : rounds(left - 1)));
    }
}
