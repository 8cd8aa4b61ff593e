package dev.runnel.tests.concurrent;

import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.option.HaltStrategy;
import dev.runnel.runtime.BufferStrategy;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;

/// Each way for elements to reach another thread, arranged to pass them on unchanged.
enum Crossing {
    BUFFER((s, n) -> s.buffer(n)),
    BUFFER_CHUNKS((s, n) -> s.bufferChunks(n)),
    TWO_BUFFERS((s, n) -> s.buffer(n).buffer(1)),
    MAP_PAR((s, n) -> s.mapPar(n, x -> x)),
    MAP_PAR_BY_KEY((s, n) -> s.mapParByKey(n, x -> x % 3, x -> x)),
    MERGE((s, _) -> s.merge(Stream.empty())),
    MERGE_UNTIL_RIGHT((s, _) -> Fixtures.<Integer>blocked().merge(s, HaltStrategy.RIGHT)),
    INNER_OF_FLAT_MAP(
            (s, n) -> Stream.of(0).flatMap(_ -> s, Concurrency.bounded(n).withBufferSize(n))),
    INNER_OF_SWITCH_MAP((s, _) -> Stream.of(0).switchMap(_ -> s)),
    RACE((s, _) -> s.race(Stream.empty())),
    DRAIN_FORK((s, _) -> s.drainFork(Fixtures.blocked())),
    BROADCAST((s, n) -> s.broadcast(BufferStrategy.suspend(n), List.of(all -> all, all -> all.filter(_ -> false)))),
    HALT_WHEN((s, _) -> s.haltWhen(Stream.never())),
    INTERRUPT_WHEN((s, _) -> s.interruptWhen(Stream.never())),
    INTERRUPT_WHEN_BUFFERED((s, n) -> s.interruptWhen(Stream.never()).buffer(n)),
    TIMEOUT((s, _) -> s.timeout(Duration.ofHours(1))),
    KEEP_ALIVE((s, _) -> s.keepAlive(Duration.ofHours(1), -1)),
    DELAY((s, n) -> s.delay(Duration.ZERO, n)),
    PULLED_BUFFER((s, n) -> Stream.repeatValue(0).zipWith(s.buffer(n), (_, x) -> x)),
    MAP_PAR_UNORDERED((s, n) -> s.mapParUnordered(n, x -> x)),
    PARTITION((s, _) -> s.partition(x -> x % 2 == 0, even -> even, odd -> odd)),
    GROUP_BY_KEY((s, n) -> s.groupByKey(x -> x % 3, 3, BufferStrategy.suspend(n), (_, group) -> group)),
    OUTER_OF_FLAT_MAP((s, n) -> s.flatMap(Stream::of, Concurrency.bounded(n).withBufferSize(n)));

    static final List<Integer> CAPACITIES = List.of(1, 2, Integer.MAX_VALUE);

    private final BiFunction<Stream<Integer>, Integer, Stream<Integer>> operator;

    Crossing(BiFunction<Stream<Integer>, Integer, Stream<Integer>> operator) {
        this.operator = operator;
    }

    Stream<Integer> apply(Stream<Integer> upstream, int capacity) {
        return operator.apply(upstream, capacity);
    }

    boolean keepsOrder() {
        return compareTo(MAP_PAR_UNORDERED) < 0;
    }

    /// A failure of the outer stream cancels the inner ones, whose elements have not been handed over yet.
    boolean deliversAllBeforeAFailure() {
        return this != OUTER_OF_FLAT_MAP;
    }
}
