package dev.runnel.tests.concurrent;

import static dev.runnel.runtime.BufferStrategy.suspend;
import static dev.runnel.tests.concurrent.Fixtures.after;
import static dev.runnel.tests.concurrent.Fixtures.block;
import static dev.runnel.tests.concurrent.Fixtures.blocked;
import static dev.runnel.tests.concurrent.Fixtures.naturals;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Forks.collect;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.testkit.VirtualTime;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("concurrent")
class FanOutTest {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final Forks forks = new Forks();
    private final Ledger ledger = new Ledger();
    private final CountDownLatch latch = new CountDownLatch(1);
    private final AtomicInteger count = new AtomicInteger();

    @AfterEach
    void everythingIsReleased() {
        ledger.assertBalanced();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, Integer.MAX_VALUE})
    void everyBranchGetsEverythingAndOneThatEndsHoldsUpNobody(int capacity) {
        Stream<Chunk<Integer>> all = ledger.each(100)
                .broadcast(
                        suspend(capacity),
                        List.of(FanOutTest::whole, s -> whole(s.take(0)), s -> whole(s.take(2)), FanOutTest::whole));
        assertThat(collect(all)).map(List::copyOf).containsExactlyInAnyOrder(upTo(100), upTo(100), upTo(0), upTo(2));
    }

    @Test
    void upstreamIsCancelledOnceNoBranchIsLeft() {
        assertThat(collect(
                        Stream.of(1).concat(blocked()).broadcast(suspend(1), List.of(s -> s.take(1), s -> s.take(0)))))
                .containsExactly(1);
    }

    @Test
    void theSlowestBranchHoldsUpstreamBack() throws Exception {
        Stream<Integer> upstream = naturals().tap(_ -> count.incrementAndGet());
        try (var _ = forks.forkToRest(upstream.broadcast(suspend(2), List.of(s -> s, s -> s.tap(_ -> block()))))) {
            assertThat(count).hasValueLessThanOrEqualTo(5);
        }
    }

    @Test
    void aLossyBranchHoldsUpNobody() {
        Stream<Integer> upstream = ledger.each(100).onDone(latch::countDown);
        assertThat(collect(upstream.broadcast(
                        BufferStrategy.sliding(2), List.of(s -> after(latch, s).tap(ledger::use)))))
                .containsExactly(98, 99);
    }

    @Test
    void eachBranchSeesUpstreamsFailureAfterItsElements() {
        var outcome = outcome(Stream.of(1, 2)
                .concat(Stream.fail(boom))
                .broadcast(
                        suspend(2),
                        List.of(
                                s -> s.ensuring(latch::countDown),
                                s -> after(latch, s).catchAll(e -> Stream.of(e == boom ? 9 : 0)))));
        outcome.is(List.of(1, 2, 1, 2, 9), boom);
    }

    @Test
    void aBranchsFailureCancelsTheOthersWithoutEndingTheirInput() {
        Stream<Chunk<Integer>> stream = ledger.each(10)
                .concat(blocked())
                .broadcast(suspend(1), List.of(FanOutTest::whole, s -> s.drop(5).flatMap(_ -> Stream.fail(boom))));
        outcome(stream).is(List.of(), boom);
    }

    @Test
    void aBranchCanBeReadOnlyOnce() {
        assertThat(outcome(Stream.of(1).broadcast(suspend(1), List.of(s -> s.concat(s))))
                        .failure())
                .hasMessageContaining("only once");
    }

    @Test
    void partitionSendsEachElementOneWay() {
        assertThat(collect(Stream.range(0, 5)
                        .partition(
                                x -> x % 2 == 0,
                                s -> whole(s).map(c -> "even" + c),
                                s -> whole(s).map(c -> "odd" + c))))
                .containsExactlyInAnyOrder("even[0, 2, 4]", "odd[1, 3]");
        assertThat(collect(Stream.range(0, 500).partition(x -> x >= 499, s -> s, s -> s.take(0))))
                .containsExactly(499);
    }

    @Test
    void groupByKeyServesThousandsOfKeys() {
        List<Chunk<Integer>> groups = collect(Stream.range(0, 12_000).groupByKey(x -> x % 6_000, (_, s) -> whole(s)));
        assertThat(groups).hasSize(6_000).allMatch(group -> group.equals(List.of(group.get(0), group.get(0) + 6_000)));
    }

    @Test
    void tooManyKeysAreAnErrorThatNamesTheLimit() {
        var outcome = outcome(naturals().groupByKey(x -> x, 256, suspend(1), (_, s) -> whole(s)));
        assertThat(outcome.failure()).hasMessageContaining("maxKeys of 256");
        assertThat(outcome.elements()).isEmpty();
    }

    @Test
    void aGroupThatEndsEarlyIsNotStartedAgain() {
        assertThat(collect(ledger.each(500).groupByKey(x -> x % 2, (_, s) -> s.take(1))))
                .containsExactlyInAnyOrder(0, 1);
    }

    @Test
    void noGroupCanHideUpstreamsFailure() {
        outcome(Stream.of(1).concat(Stream.fail(boom)).groupByKey(x -> x, (_, s) -> s.catchAll(_ -> Stream.of(9))))
                .is(List.of(1, 9), boom);
    }

    @Test
    void overlappingRunsShareOneUpstreamUntilTheLastLeaves() throws Exception {
        StreamQueue<Integer> queue = new StreamQueue<>(suspend(1));
        Stream<Integer> shared = ledger.using("source", Stream.fromQueue(queue)).share(suspend(1));
        var first = forks.forkToRest(shared.tap(_ -> latch.countDown()).take(2));
        queue.offer(1);
        latch.await();
        var second = forks.forkToRest(shared.take(2));
        queue.offer(2);
        assertThat(first.join()).containsExactly(1, 2);
        assertThat(ledger.log()).containsExactly("+source");
        queue.offer(3);
        assertThat(second.join()).containsExactly(2, 3);
        assertThat(ledger.log()).containsExactly("+source", "-source");
        forks.assertAllEnded();
    }

    @Test
    void aSharedStreamStartsAgainAfterItsEnding() {
        Stream<Integer> shared = Stream.range(0, 50).concat(Stream.fail(boom)).share(suspend(2));
        outcome(shared).is(upTo(50), boom);
        outcome(shared).is(upTo(50), boom);
    }

    @Test
    void readersOfASharedStreamThatWouldWaitForEachOtherAreRefused() {
        Stream<Integer> shared = ledger.using("source", naturals()).share(suspend(2));
        for (Stream<?> twice : List.<Stream<?>>of(
                shared.zip(shared), shared.flatMap(_ -> shared), shared.map(_ -> shared.runCount()))) {
            assertThat(outcome(twice).failure()).hasMessageContaining("reads this stream twice at once");
        }
        assertThat(ledger.log()).containsExactly("+source", "-source", "+source", "-source", "+source", "-source");

        Stream<Integer> lossy = naturals().share(BufferStrategy.sliding(2));
        assertThat(collect(lossy.zip(lossy).take(10))).hasSize(10);
    }

    private static Stream<Chunk<Integer>> whole(Stream<Integer> stream) {
        return stream.peel(Sink.collectAll(), (all, _) -> Stream.<Chunk<Integer>>of(all));
    }

    @Test
    void aGroupThatIsReadAfterItsOwnStreamFails() throws Exception {
        Stream<Stream<Integer>> groups = Stream.range(0, 6).groupByKey(x -> x % 2, (_, group) -> Stream.of(group));
        Stream<Integer> late =
                groups.tap(_ -> Clock.sleep(Duration.ofSeconds(1))).flatMap(group -> group);
        VirtualTime.run(_ -> assertThatThrownBy(late::runDrain).hasMessageContaining("after its own stream had ended"));
    }

    @Test
    void aQueueThatIsReadAfterItsStreamFails() {
        var queue = Stream.never().toQueue(suspend(4)).runHead().orElseThrow();
        assertThatThrownBy(Stream.fromQueue(queue)::runDrain).hasMessageContaining("nothing fills it any more");
    }

    @Test
    void aFailurePassesAGroupWhoseResourceIsStillInUse() throws Exception {
        Exception failure = new IllegalStateException();
        Stream<Object> serving = Stream.acquireRelease(() -> 1, _ -> {})
                .concat(Stream.fail(failure))
                .groupByKey(x -> x, (_, group) -> group)
                .flatMap(_ -> Stream.never(), Concurrency.bounded(4));
        VirtualTime.run(_ -> assertThatThrownBy(serving::runDrain).isSameAs(failure));
    }

    @Test
    void aQueueTellsItsReaderOfAnInterruptUpstream() {
        Stream<Object> interrupted = Stream.fromCallable(() -> {
            throw new InterruptedException();
        });
        assertThatThrownBy(interrupted.toQueue(suspend(4)).flatMap(Stream::fromQueue)::runDrain)
                .isInstanceOf(StreamInterruptedException.class);
    }
}
