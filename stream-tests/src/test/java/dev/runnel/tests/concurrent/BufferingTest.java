package dev.runnel.tests.concurrent;

import static dev.runnel.tests.concurrent.Fixtures.after;
import static dev.runnel.tests.concurrent.Fixtures.block;
import static dev.runnel.tests.concurrent.Fixtures.naturals;
import static dev.runnel.tests.concurrent.Fixtures.until;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Forks.collect;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("concurrent")
class BufferingTest {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final Forks forks = new Forks();
    private final Ledger ledger = new Ledger();
    private final AtomicInteger made = new AtomicInteger();
    private final CountDownLatch held = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 16})
    void readsAheadAsFarAsItSays(int capacity) throws Exception {
        try (var _ = forks.forkToRest(counted(naturals()).buffer(capacity).tap(_ -> block()))) {
            until(() -> made.get() >= capacity + 2);
            assertThat(made).hasValueLessThanOrEqualTo(2 * capacity + 1);
        }
    }

    @Test
    void anUnboundedBufferNeverHoldsUpstreamBack() {
        Stream<Integer> upstream = Stream.range(0, 20_000).map(x -> x).onDone(finished::countDown);
        assertThat(collect(upstream.buffer(BufferStrategy.unbounded()).tap(_ -> finished.await())))
                .isEqualTo(upTo(20_000));
    }

    @Test
    void aConsumerThatStopsBeforeAFailureDoesNotSeeIt() {
        Stream<Integer> failing = Stream.of(1).concat(Stream.fail(boom)).ensuring(finished::countDown);
        assertThat(failing.buffer(16).tap(_ -> finished.await()).runHead()).contains(1);
    }

    @Test
    void bufferChunksKeepsBordersAndCountsChunks() throws Exception {
        Stream<Integer> chunks = Stream.fromChunks(Chunk.of(1, 2, 3), Chunk.of(4), Chunk.of(5, 6));
        assertThat(collect(chunks.bufferChunks(1).chunks()))
                .containsExactly(Chunk.of(1, 2, 3), Chunk.of(4), Chunk.of(5, 6));
        try (var _ =
                forks.forkToRest(counted(naturals()).rechunk(10).bufferChunks(1).tap(_ -> block()))) {
            until(() -> made.get() >= 30);
            assertThat(made).hasValue(30);
        }
    }

    @Test
    void droppingKeepsTheOldestAndCountsTheRest() {
        LongAdder drops = new LongAdder();
        assertThat(whileHeld(s -> s.buffer(BufferStrategy.dropping(2).countingDropsIn(drops)), Set.of(0, 1, 2)))
                .containsExactly(0, 1, 2);
        assertThat(drops.sum()).isEqualTo(7);
    }

    @Test
    void slidingKeepsTheNewestAndCountsTheRest() {
        LongAdder drops = new LongAdder();
        assertThat(whileHeld(s -> s.buffer(BufferStrategy.sliding(2).countingDropsIn(drops)), Set.of(0, 8, 9)))
                .containsExactly(0, 8, 9);
        assertThat(drops.sum()).isEqualTo(7);
    }

    @Test
    void conflateKeepsTheResourceOfTheLatest() {
        assertThat(whileHeld(s -> s.conflate((_, latest) -> latest), Set.of(0, 9)))
                .containsExactly(0, 9);
    }

    @Test
    void conflateLosesNothingAndKeepsOrder() {
        Stream<String> digits = Stream.range(0, 2_000).map(x -> x + ",");
        assertThat(String.join("", collect(digits.conflate(String::concat))))
                .isEqualTo(String.join("", digits.runCollect()));
    }

    @Test
    void whatConflateHeldArrivesBeforeItsFunctionsFailure() {
        Stream<Integer> upstream =
                Stream.of(0).concat(after(held, Stream.of(1, 2))).ensuring(finished::countDown);
        outcome(hold(upstream.conflate((_, _) -> {
                    throw boom;
                })))
                .is(List.of(0, 1), boom);
    }

    @Test
    void lossyBuffersNeverDropTheEndingNorStallAPool() {
        for (BufferStrategy strategy : List.of(BufferStrategy.dropping(1), BufferStrategy.sliding(1))) {
            LongAdder drops = new LongAdder();
            var outcome =
                    outcome(Stream.range(0, 500).concat(Stream.fail(boom)).buffer(strategy.countingDropsIn(drops)));
            assertThat(outcome.failure()).isSameAs(boom);
            assertThat(outcome.elements()).isSorted().hasSize(500 - drops.intValue());
            assertThat(collect(ledger.pooled(20).buffer(strategy).tap(ledger::use)))
                    .isEqualTo(upTo(20));
        }
        ledger.assertBalanced();
    }

    /// Sends resources 1 to 9 while the consumer is held on 0. By then only `kept` may be open.
    private List<Integer> whileHeld(UnaryOperator<Stream<Integer>> boundary, Set<Integer> kept) {
        Stream<Integer> upstream = Stream.of(0)
                .concat(after(held, Stream.range(1, 10)))
                .flatMap(ledger::res)
                .onDone(() -> {
                    ledger.expect(ledger.open().equals(kept), "what is dropped is released at once");
                    finished.countDown();
                });
        List<Integer> elements = collect(hold(boundary.apply(upstream)).tap(ledger::use));
        ledger.assertBalanced();
        return elements;
    }

    private Stream<Integer> hold(Stream<Integer> stream) {
        return stream.tap(_ -> {
            held.countDown();
            finished.await();
        });
    }

    private Stream<Integer> counted(Stream<Integer> stream) {
        return stream.tap(_ -> made.incrementAndGet());
    }
}
