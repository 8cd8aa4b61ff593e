package dev.runnel.tests.concurrent;

import static dev.runnel.tests.concurrent.Fixtures.block;
import static dev.runnel.tests.concurrent.Fixtures.blocked;
import static dev.runnel.tests.concurrent.Fixtures.call;
import static dev.runnel.tests.concurrent.Fixtures.naturals;
import static dev.runnel.tests.concurrent.Fixtures.until;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Forks.collect;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.function.ThrowingFunction;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("concurrent")
class ParallelCallsTest {
    enum Parallel {
        ORDERED,
        UNORDERED,
        BY_KEY;

        <B> Stream<B> map(Stream<Integer> stream, int limit, ThrowingFunction<Integer, B> function) {
            return switch (this) {
                case ORDERED -> stream.mapPar(limit, function);
                case UNORDERED -> stream.mapParUnordered(limit, function);
                case BY_KEY -> stream.mapParByKey(limit, x -> x, function);
            };
        }
    }

    private final RuntimeException boom = new IllegalStateException("boom");
    private final Forks forks = new Forks();
    private final AtomicInteger started = new AtomicInteger();

    @ParameterizedTest
    @EnumSource
    void asManyCallsRunAsTheLimitSays(Parallel parallel) {
        CyclicBarrier barrier = new CyclicBarrier(100);
        assertThat(collect(parallel.map(Stream.range(0, 500), 100, _ -> barrier.await())))
                .hasSize(500);
    }

    @ParameterizedTest
    @EnumSource
    void noMoreCallsRunAndAnInterruptedCallerEndsThem(Parallel parallel) {
        AtomicInteger ended = new AtomicInteger();
        Stream<Object> stream = parallel.map(naturals(), 2, _ -> {
            try {
                started.incrementAndGet();
                return block();
            } finally {
                ended.incrementAndGet();
            }
        });
        Thread caller = Thread.currentThread();
        call(() -> {
            until(() -> started.get() >= 2);
            caller.interrupt();
            return true;
        });
        assertThatThrownBy(stream::runDrain).isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(List.of(started.get(), ended.get())).containsExactly(2, 2);
    }

    @ParameterizedTest
    @CsvSource({"ORDERED, 8", "UNORDERED, 8", "BY_KEY, 1024"})
    void aHeldConsumerStopsTheCallsAtTheWindow(Parallel parallel, int window) throws Exception {
        assertStartsExactly(
                window,
                parallel.map(naturals(), 4, _ -> started.incrementAndGet()).tap(_ -> block()));
    }

    @ParameterizedTest
    @ValueSource(ints = {4, 8, 50})
    void aHeldFirstCallStopsTheOthersAtTheWindow(int window) throws Exception {
        assertStartsExactly(
                window, naturals().mapPar(4, window, x -> started.incrementAndGet() > 0 && x == 0 ? block() : x));
    }

    @ParameterizedTest
    @EnumSource
    void eachUseEndsBeforeItsRelease(Parallel parallel) {
        Ledger ledger = new Ledger();
        CyclicBarrier barrier = new CyclicBarrier(2);
        assertThat(collect(parallel.map(ledger.each(10), 2, x -> {
                    barrier.await();
                    ledger.use(x);
                    return x;
                })))
                .hasSize(10);
        ledger.assertBalanced();
    }

    @ParameterizedTest
    @EnumSource
    void aNullResultNamesTheOperator(Parallel parallel) {
        assertThat(outcome(parallel.map(Stream.of(1), 2, _ -> null)).failure())
                .isInstanceOf(NullPointerException.class)
                .hasMessageContaining("mapPar");
    }

    @ParameterizedTest
    @EnumSource
    void aCallThatIsInterruptedFromOutsideFailsTheRunAndNotTheCaller(Parallel parallel) {
        Stream<Object> stream = parallel.map(Stream.of(1), 2, _ -> {
            Thread.currentThread().interrupt();
            return block();
        });
        assertThat(outcome(stream).failure()).isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void resultsKeepTheirOrderUnlessAskedNotTo() {
        List<CountDownLatch> turns =
                Stream.repeatCallable(() -> new CountDownLatch(1)).take(8).runCollect();
        ThrowingFunction<Integer, Integer> lastFirst = x -> {
            if (x % 4 < 3) {
                turns.get(x + 1).await();
            }
            return x;
        };
        assertThat(collect(Stream.range(0, 4).mapPar(4, x -> {
                    lastFirst.apply(x);
                    turns.get(x).countDown();
                    return x;
                })))
                .containsExactly(0, 1, 2, 3);
        assertThat(collect(Stream.range(4, 8)
                        .mapParUnordered(4, lastFirst)
                        .tap(x -> turns.get(x).countDown())))
                .containsExactly(7, 6, 5, 4);
    }

    @ParameterizedTest
    @EnumSource(names = {"ORDERED", "BY_KEY"})
    void aFailureCancelsLaterCallsAtOnceAndLetsEarlierOnesFinish(Parallel parallel) {
        CyclicBarrier running = new CyclicBarrier(4);
        CountDownLatch laterCancelled = new CountDownLatch(1);
        outcome(parallel.map(Stream.range(1, 100), 4, x -> {
                    started.incrementAndGet();
                    try {
                        running.await();
                        if (x == 3) {
                            throw boom;
                        }
                        laterCancelled.await();
                        return x;
                    } catch (InterruptedException e) {
                        laterCancelled.countDown();
                        throw e;
                    }
                }))
                .is(List.of(1, 2), boom);
        assertThat(started).hasValue(4);
    }

    @Test
    void theEarliestFailureInOrderWinsOverTheFirstInTime() {
        CountDownLatch upstreamCancelled = new CountDownLatch(1);
        Stream<Integer> upstream = Stream.of(1, 2).concat(blocked()).ensuring(upstreamCancelled::countDown);
        outcome(upstream.mapPar(2, x -> {
                    if (x == 2) {
                        throw new IOException("later in order");
                    }
                    upstreamCancelled.await();
                    throw boom;
                }))
                .is(List.of(), boom);
    }

    @Test
    void anUnorderedFailureCancelsAllOtherCalls() {
        CountDownLatch running = new CountDownLatch(3);
        outcome(naturals().mapParUnordered(4, x -> {
                    if (x < 3) {
                        running.countDown();
                        return block();
                    }
                    running.await();
                    throw boom;
                }))
                .is(List.of(), boom);
    }

    @Test
    void callsForOneKeyRunInTurn() {
        Map<Integer, Integer> expected = new ConcurrentHashMap<>();
        // The keys drift, so that they are forgotten while others are in use.
        ThrowingFunction<Integer, Integer> key = x -> x % 3 + x / 1_500 * 3;
        List<Integer> results = collect(Stream.range(0, 6_000).mapParByKey(4, key, x -> {
            assertThat(expected.put(key.apply(x), -1)).isEqualTo(x % 1_500 < 3 ? null : x);
            Thread.yield();
            expected.put(key.apply(x), x + 3);
            return x;
        }));
        assertThat(results).isEqualTo(upTo(6_000));
    }

    @Test
    void aBusyKeyDoesNotHideAnother() {
        CountDownLatch otherRan = new CountDownLatch(1);
        assertThat(collect(Stream.range(0, 501).mapParByKey(2, x -> x < 500, x -> {
                    if (x == 500) {
                        otherRan.countDown();
                    }
                    otherRan.await();
                    return x;
                })))
                .isEqualTo(upTo(501));
    }

    @Test
    void aFailedCallIsTheLastOfItsKey() {
        outcome(Stream.range(0, 50).mapParByKey(4, _ -> "key", x -> {
                    if (started.incrementAndGet() == 3) {
                        throw boom;
                    }
                    return x;
                }))
                .is(List.of(0, 1), boom);
        assertThat(started).hasValue(3);
    }

    @Test
    void workersAreReused() throws Exception {
        assertThat(forks.fork(Stream.range(0, 5_000).mapPar(4, x -> x), Sink.count())
                        .join())
                .isEqualTo(5_000);
        assertThat(forks.startedCount())
                .as("the run, its upstream and the workers")
                .isLessThanOrEqualTo(6);
    }

    @Test
    void runForEachParRunsItsActionsAtOnceAndPassesOnTheirFailure() {
        CyclicBarrier barrier = new CyclicBarrier(5, started::incrementAndGet);
        Stream.range(0, 20).runForEachPar(5, _ -> barrier.await());
        assertThat(started).hasValue(4);
        assertThatThrownBy(() -> naturals().runForEachPar(2, _ -> {
                    throw boom;
                }))
                .isSameAs(boom);
    }

    private void assertStartsExactly(int calls, Stream<?> stream) throws Exception {
        try (var _ = forks.fork(stream, Sink.drain())) {
            until(() -> started.get() >= calls);
            forks.awaitRest();
            assertThat(started).hasValue(calls);
        }
    }

    @Test
    void callsThatBlockAfterManyCheapOnesStillAllRun() {
        CyclicBarrier together = new CyclicBarrier(8);
        Stream<Integer> results = Stream.range(0, 200_000).mapPar(8, x -> {
            if (x % 20_000 >= 19_992) {
                together.await();
            }
            return x;
        });

        assertThat(results.runCollect()).isEqualTo(Chunk.range(0, 200_000));
    }
}
