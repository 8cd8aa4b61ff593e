package dev.runnel.tests.concurrent;

import static dev.runnel.tests.concurrent.Fixtures.LONG;
import static dev.runnel.tests.concurrent.Fixtures.after;
import static dev.runnel.tests.concurrent.Fixtures.block;
import static dev.runnel.tests.concurrent.Fixtures.blocked;
import static dev.runnel.tests.concurrent.Fixtures.naturals;
import static dev.runnel.tests.concurrent.Fixtures.until;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Forks.collect;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Channel;
import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.option.HaltStrategy;
import dev.runnel.option.MergeDecision;
import dev.runnel.option.MergeStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.function.ThrowingFunction;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("concurrent")
class MergingTest {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final Forks forks = new Forks();
    private final Ledger ledger = new Ledger();
    private final CountDownLatch latch = new CountDownLatch(1);
    private final AtomicInteger count = new AtomicInteger();

    @AfterEach
    void everythingIsReleased() {
        ledger.assertBalanced();
    }

    @Test
    void eachInputKeepsItsOrder() {
        List<Stream<Integer>> inputs = upTo(10).stream()
                .map(i -> Stream.range(0, 200).map(x -> i * 200 + x))
                .toList();
        List<Integer> merged = new ArrayList<>(collect(Stream.mergeAll(inputs)));
        merged.sort(Comparator.comparing(x -> x / 200));
        assertThat(merged).isEqualTo(upTo(2_000));
        assertThat(collect(Stream.mergeAll(List.of()))).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "LEFT, 0, true",
        "LEFT, 1, false",
        "RIGHT, 0, false",
        "RIGHT, 1, true",
        "EITHER, 0, true",
        "EITHER, 1, true",
        "BOTH, 0, false",
        "BOTH, 1, false"
    })
    void theStrategySaysWhoseEndCounts(HaltStrategy strategy, int shortSide, boolean halts) throws Exception {
        Stream<Integer> brief = after(latch, Stream.of(2));
        Stream<Integer> lasting =
                Stream.of(1).onDone(latch::countDown).concat(Stream.never()).concat(Stream.of(3));
        Stream<Integer> merged = shortSide == 0 ? brief.merge(lasting, strategy) : lasting.merge(brief, strategy);
        if (halts) {
            assertThat(collect(merged)).containsExactly(1, 2);
        } else {
            var running = forks.forkToRest(merged.tap(_ -> count.incrementAndGet()));
            until(() -> count.get() == 2);
            assertThat(running.stop(LONG)).isEqualTo(new Exit.Success<>(Chunk.of(1, 2, 3)));
        }
    }

    @Test
    void aFailureCancelsTheOthersAfterWhatTheyHandedOver() {
        for (int way = 0; way < 2; way++) {
            CountDownLatch handedOver = new CountDownLatch(1);
            List<Stream<Integer>> sides = List.of(
                    ledger.using(
                            "side",
                            Stream.of(1, 2).onDone(handedOver::countDown).concat(blocked())),
                    after(handedOver, Stream.of(3).concat(Stream.fail(boom))));
            outcome(
                            way == 0
                                    ? Stream.mergeAll(sides)
                                    : Stream.fromIterable(sides).flatMap(s -> s, Concurrency.bounded(2)))
                    .is(List.of(1, 2, 3), boom);
        }
    }

    @Test
    void everyReadyInputIsServed() {
        List<Stream<Integer>> endless =
                upTo(10).stream().map(Stream::repeatValue).toList();
        assertThat(collect(Stream.mergeAll(endless).distinct().take(10))).hasSameElementsAs(upTo(10));
    }

    @Test
    void eachInputReadsAheadByItsOwnBuffer() throws Exception {
        Stream<Integer> input = naturals().tap(_ -> count.incrementAndGet());
        Stream<Integer> merged =
                Stream.of(1, 2).flatMap(_ -> input, Concurrency.bounded(2).withBufferSize(4));
        try (var _ = forks.forkToRest(merged.tap(_ -> block()))) {
            until(() -> count.get() >= 11);
            assertThat(count).hasValueLessThanOrEqualTo(2 * (2 * 4 + 1));
        }
    }

    @Test
    void boundedFlatMapRunsItsLimitAndReadsAsManyAhead() throws Exception {
        Stream<Integer> outer = naturals().tap(_ -> count.incrementAndGet());
        try (var _ =
                forks.forkToRest(outer.flatMap(x -> ledger.res(x).flatMap(_ -> blocked()), Concurrency.bounded(3)))) {
            until(() -> count.get() >= 7 && ledger.open().size() >= 3);
            assertThat(ledger.open()).containsOnly(0, 1, 2);
            assertThat(count)
                    .as("running, waiting, and one in upstream's hands")
                    .hasValue(7);
        }
    }

    @Test
    void finishedInnerStreamsDoNotPileUpBeforeAHeldConsumer() throws Exception {
        Stream<Integer> outer = naturals().tap(_ -> count.incrementAndGet());
        Stream<Integer> merged =
                outer.flatMap(Stream::of, Concurrency.bounded(2).withBufferSize(1));
        try (var _ = forks.forkToRest(merged.tap(_ -> block()))) {
            assertThat(count).hasValueLessThanOrEqualTo(2 * 2 + 2 * 2 + 1);
        }
    }

    @Test
    void unboundedFlatMapRunsAllAtOnce() {
        CyclicBarrier barrier = new CyclicBarrier(1_500);
        assertThat(collect(Stream.range(0, 3_000)
                        .flatMap(_ -> Stream.fromCallable(barrier::await), Concurrency.unbounded())))
                .hasSize(3_000);
    }

    @Test
    void sequentialFlatMapStaysOnTheCallersThread() {
        assertThat(collect(Stream.of(1, 2).flatMap(_ -> Stream.of(Thread.currentThread()), Concurrency.sequential())))
                .containsExactly(Thread.currentThread(), Thread.currentThread());
    }

    @Test
    void anOuterResourceOutlivesItsInnerStream() {
        for (Concurrency concurrency : List.of(Concurrency.bounded(3), Concurrency.switching(2))) {
            List<Integer> all = collect(ledger.each(30)
                    .flatMap(x -> Stream.of(x, x).ensuring(() -> ledger.use(x)), concurrency)
                    .tap(ledger::use));
            assertThat(all).contains(29);
        }
    }

    @Test
    void switchMapReleasesEachStreamBeforeTheNextStarts() {
        Semaphore seen = new Semaphore(1);
        Stream<Integer> switched = Stream.of(1, 2, 3)
                .tap(_ -> seen.acquire())
                .switchMap(x -> ledger.using("" + x, Stream.of(x).concat(x < 3 ? blocked() : Stream.empty())));
        assertThat(collect(switched.tap(_ -> seen.release()))).containsExactly(1, 2, 3);
        assertThat(ledger.log()).containsExactly("+1", "-1", "+2", "-2", "+3", "-3");
    }

    @Test
    void switchingCancelsTheOldest() {
        Semaphore seen = new Semaphore(1);
        Stream<Set<Object>> open = Stream.range(0, 4)
                .tap(_ -> seen.acquire())
                .flatMap(x -> ledger.using("" + x, Stream.of(x).concat(blocked())), Concurrency.switching(2))
                .map(_ -> ledger.open());
        assertThat(collect(open.tap(_ -> seen.release()).take(4)))
                .containsExactly(Set.of("0"), Set.of("0", "1"), Set.of("1", "2"), Set.of("2", "3"));
    }

    @Test
    void theLoserOfARaceIsCancelledWhileTheWinnerGoesOn() {
        CountDownLatch lost = new CountDownLatch(1);
        Stream<Integer> loser =
                Fixtures.<Integer>blocked().onStart(latch::countDown).ensuring(lost::countDown);
        assertThat(collect(loser.race(after(latch, Stream.of(1)).concat(after(lost, Stream.of(2))))))
                .containsExactly(1, 2);
    }

    @Test
    void aCloseRaceHasOneWinner() {
        for (int round = 0; round < 200; round++) {
            assertThat(collect(Stream.of(1, 2).race(Stream.of(3, 4)))).isIn(List.of(1, 2), List.of(3, 4));
        }
        outcome(blocked().race(Stream.fail(boom))).is(List.of(), boom);
    }

    @Test
    void zipLatestPairsEachElementWithTheLatestOfTheOther() {
        CountDownLatch second = new CountDownLatch(2);
        Stream<Integer> numbers = Stream.of(1).concat(after(latch, Stream.of(2)));
        Stream<String> letters = Stream.of("a").concat(after(second, Stream.of("b")));
        assertThat(collect(numbers.zipLatest(letters).tap(_ -> {
                    latch.countDown();
                    second.countDown();
                })))
                .containsExactly(new Pair<>(1, "a"), new Pair<>(2, "a"), new Pair<>(2, "b"));
        assertThat(collect(naturals().zipLatest(Stream.empty()))).isEmpty();
        outcome(naturals().zipLatest(Stream.fail(boom))).is(List.of(), boom);
    }

    @Test
    void drainForkRunsAlongsideAndCanFailTheStream() {
        assertThat(collect(after(latch, Stream.of(1)).drainFork(naturals().tap(_ -> latch.countDown()))))
                .containsExactly(1);
        outcome(blocked().drainFork(Stream.fail(boom))).is(List.of(), boom);
    }

    @Test
    void aDoneDecisionCancelsTheOtherChannel() {
        Channel<Object, Integer, String> stuck = Channel.of((_, _) -> block());
        var merged = Channel.<Object, Integer>write(1)
                .mergeWith(stuck, _ -> MergeDecision.done("left"), _ -> MergeDecision.done("right"));
        assertThat(merged.runCollect()).isEqualTo(new Pair<>(Chunk.of(1), "left"));
    }

    @Test
    void anAwaitDecisionGetsBothExits() {
        Channel<Object, Integer, String> late = Channel.of((_, out) -> {
            latch.await();
            out.write(1);
            return "late";
        });
        Channel<Object, Integer, List<Exit<?>>> merged = late.mergeWith(
                Channel.<Object, Integer, String>fail(boom), _ -> MergeDecision.done(List.of()), first -> {
                    latch.countDown();
                    return MergeDecision.await(second -> List.of(first, second));
                });
        assertThat(merged.runCollect())
                .isEqualTo(new Pair<>(Chunk.of(1), List.of(new Exit.Failure<>(boom), new Exit.Success<>("late"))));
    }

    @Test
    void aDecisionThatThrowsFailsTheMerge() {
        Channel<Object, Integer, String> stuck = Channel.of((_, _) -> block());
        Channel<Object, Integer, String> merged =
                stuck.mergeWith(Channel.succeed(1), _ -> MergeDecision.done(""), _ -> {
                    throw boom;
                });
        assertThatThrownBy(merged::runDrain).isSameAs(boom);
    }

    @Test
    void mergedChannelsCompeteForTheirInputAndAllGetItsEnding() {
        Channel<Integer, Integer, Integer> echo = Channel.of((in, out) -> {
            int echoed = 0;
            for (Integer x = in.read(); x != null; x = in.read(), echoed++) {
                out.write(x);
            }
            return echoed;
        });
        ThrowingFunction<Exit<Integer>, MergeDecision<Integer, Integer>> sum =
                first -> MergeDecision.await(second -> value(first) + value(second));
        var result = writing(Stream.range(0, 200))
                .pipeTo(echo.mergeWith(echo, sum, sum))
                .runCollect();
        assertThat(result.first()).containsExactlyInAnyOrderElementsOf(upTo(200));
        assertThat(result.second()).isEqualTo(200);

        Channel<Integer, Integer, Void> three = Channel.mergeAll(
                MergingTest.<Integer, Channel<Integer, Integer, Integer>>writing(Stream.of(echo, echo, echo)),
                3,
                MergeStrategy.BACK_PRESSURE);
        assertThat(writing(Stream.range(0, 200)).pipeTo(three).runCollect().first())
                .containsExactlyInAnyOrderElementsOf(upTo(200));
        for (Throwable failure : List.of(boom, new LinkageError())) {
            assertThatThrownBy(writing(Stream.<Integer>fail(failure)).pipeTo(three)::runDrain)
                    .isSameAs(failure);
        }
    }

    @Test
    void aMergedChannelsInputIsMadeOnDemand() {
        Channel<Integer, Integer, Void> readers = MergingTest.<Integer, Integer>writing(Stream.of(1, 2))
                .mergeMap(
                        _ -> Channel.<Integer, Integer>read().flatMap(x -> Channel.write(x.orElseThrow())),
                        2,
                        MergeStrategy.BACK_PRESSURE);
        assertThat(writing(naturals().tap(_ -> count.incrementAndGet()))
                        .pipeTo(readers)
                        .runCollect()
                        .first())
                .containsExactlyInAnyOrder(0, 1);
        assertThat(count).hasValue(2);
    }

    @Test
    void aSlidingMergeMapCancelsTheOldestChannel() {
        var merged = writing(Stream.of(1, 2, 3))
                .mergeMap(
                        x -> writing(x < 3 ? Fixtures.<Integer>blocked() : Stream.of(x)),
                        1,
                        MergeStrategy.BUFFER_SLIDING);
        assertThat(merged.runCollect().first()).containsExactly(3);
    }

    private static <In, A> Channel<In, A, Void> writing(Stream<A> elements) {
        return elements.<In>toChannel()
                .concatMap(chunk -> Channel.<In, A, Void>of((_, out) -> {
                    out.writeAll(chunk);
                    return null;
                }));
    }

    private static int value(Exit<Integer> exit) {
        return ((Exit.Success<Integer>) exit).value();
    }
}
