package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.Row.Trait.RECOVERING;
import static dev.runnel.bench.sweep.Row.Trait.UNORDERED;
import static dev.runnel.bench.sweep.Row.row;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.bench.library.Threads;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;

/// Operators that fork. Where Runnel's job is to let blocking code overlap, the peers are moved to virtual threads too.
/// So they are where the job is to cut blocking code off, which they cannot do on one thread; they may still read
/// ahead,
/// which Runnel may not. Where Runnel forks only to keep its consumer on the caller's thread, they stay on one.
/// Operators that
/// drop elements by timing are followed by what makes their result certain.
final class ConcurrentRows {
    private static final Scheduler FOR_REACTOR = Threads.VIRTUAL.reactor();
    private static final io.reactivex.rxjava3.core.Scheduler FOR_RXJAVA = Threads.VIRTUAL.rxjava();
    private static final int CAPACITY = 256;
    private static final BufferStrategy BUFFER = BufferStrategy.suspend(CAPACITY);
    private static final Duration LONG = Duration.ofMinutes(10);
    private static final long MINUTES = LONG.toMinutes();

    private ConcurrentRows() {}

    static <A> Flux<A> buffered(Flux<A> flux) {
        return forked(flux).publishOn(FOR_REACTOR, CAPACITY);
    }

    static <A> Flowable<A> buffered(Flowable<A> flowable) {
        return forked(flowable).observeOn(FOR_RXJAVA, false, CAPACITY);
    }

    static <A> Flux<A> forked(Flux<A> flux) {
        return flux.subscribeOn(FOR_REACTOR);
    }

    static <A> Flowable<A> forked(Flowable<A> flowable) {
        return flowable.subscribeOn(FOR_RXJAVA);
    }

    private static Mono<Integer> mono(int x) {
        return Mono.fromCallable(() -> x + 1).subscribeOn(FOR_REACTOR);
    }

    private static Single<Integer> single(int x) {
        return Single.fromCallable(() -> x + 1).subscribeOn(FOR_RXJAVA);
    }

    static List<Row> all() {
        return Stream.of(crossing(), fanningOut(), timed())
                .mapConcat(rows -> rows)
                .runCollect();
    }

    private static List<Row> crossing() {
        return List.of(
                row("buffer", s -> s.buffer(CAPACITY), ConcurrentRows::buffered, ConcurrentRows::buffered),
                row("bufferChunks", s -> s.bufferChunks(CAPACITY)),
                row(
                        "conflate",
                        s -> s.conflate((_, later) -> later).takeRight(1),
                        s -> forked(s)
                                .onBackpressureLatest()
                                .publishOn(FOR_REACTOR, 1)
                                .takeLast(1),
                        null),
                row(
                        "mapPar",
                        s -> s.mapPar(16, x -> x + 1),
                        s -> s.flatMapSequential(ConcurrentRows::mono, 32, 1),
                        s -> s.concatMapEager(x -> single(x).toFlowable(), 32, 1)),
                row(
                                "mapParUnordered",
                                s -> s.mapParUnordered(16, x -> x + 1),
                                s -> s.flatMap(ConcurrentRows::mono, 32, 1),
                                s -> s.flatMapSingle(ConcurrentRows::single, false, 32))
                        .with(UNORDERED),
                row("mapParByKey", s -> s.mapParByKey(16, x -> x % 16, x -> x + 1)),
                row(
                                "merge",
                                s -> s.merge(s),
                                s -> forked(s).mergeWith(forked(s)),
                                s -> forked(s).mergeWith(forked(s)))
                        .with(UNORDERED),
                row(
                                "mergeAll",
                                s -> Stream.mergeAll(List.of(s, s, s)),
                                s -> Flux.merge(forked(s), forked(s), forked(s)),
                                s -> Flowable.merge(forked(s), forked(s), forked(s)))
                        .with(UNORDERED),
                row(
                                "flatMap concurrently",
                                s -> s.flatMap(x -> Stream.range(x, x + 3), Concurrency.bounded(16)),
                                s -> s.flatMap(x -> forked(Flux.range(x, 3)), 16),
                                s -> s.flatMap(x -> forked(Flowable.range(x, 3)), 16))
                        .with(UNORDERED),
                row(
                        "switchMap",
                        s -> s.switchMap(Stream::of).takeRight(1),
                        s -> s.switchMap(ConcurrentRows::mono).takeLast(1).map(x -> x - 1),
                        s -> s.switchMapSingle(ConcurrentRows::single)
                                .takeLast(1)
                                .map(x -> x - 1)),
                row(
                        "race",
                        s -> s.race(Stream.empty()),
                        s -> buffered(s).or(Flux.never()),
                        s -> buffered(s).ambWith(Flowable.never())),
                row(
                                "zipLatest",
                                s -> s.zipLatest(Stream.of(1)).takeRight(1),
                                s -> Flux.combineLatest(forked(s), forked(Flux.just(1)), Pair::new)
                                        .takeLast(1),
                                null)
                        .with(RECOVERING),
                row("drainFork", s -> s.drainFork(Stream.never())));
    }

    private static List<Row> fanningOut() {
        return List.of(
                row(
                                "broadcast",
                                s -> s.<Integer>broadcast(BUFFER, List.of(all -> all, all -> all)),
                                s -> s.publish(
                                        all -> Flux.merge(all.publishOn(FOR_REACTOR), all.publishOn(FOR_REACTOR))),
                                s -> s.publish(
                                        all -> Flowable.merge(all.observeOn(FOR_RXJAVA), all.observeOn(FOR_RXJAVA))))
                        .with(UNORDERED),
                row("partition", s -> s.partition(x -> x % 2 == 0, even -> even, odd -> odd))
                        .with(UNORDERED),
                row(
                                "groupByKey",
                                s -> s.groupByKey(
                                        x -> x % 4, 4, BufferStrategy.suspend(CAPACITY / 4), (_, group) -> group),
                                s -> s.groupBy(x -> x % 4).flatMap(group -> group.publishOn(FOR_REACTOR, 32)),
                                s -> s.groupBy(x -> x % 4).flatMap(group -> group.observeOn(FOR_RXJAVA, false, 32)))
                        .with(UNORDERED),
                row(
                        "share",
                        s -> Stream.suspend(() -> s.share(BUFFER)),
                        s -> buffered(s.share()),
                        s -> buffered(s.share())),
                row("toQueue", s -> s.toQueue(BUFFER).flatMap(Stream::fromQueue)),
                row(
                        "fromQueue",
                        s -> Stream.suspend(() -> {
                            StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.unbounded());
                            return s.filter(queue::offer)
                                    .flatMap(_ -> Stream.fromQueue(queue).take(1));
                        })),
                row(
                        "fromHub",
                        s -> Stream.suspend(() -> {
                            Hub<Integer> hub = new Hub<>(BUFFER);
                            hub.end();
                            return s.concat(Stream.fromHub(hub));
                        })));
    }

    private static List<Row> timed() {
        return List.of(
                row(
                        "delay",
                        s -> s.delay(Duration.ZERO),
                        s -> s.delaySequence(Duration.ZERO),
                        s -> s.delay(0, TimeUnit.MINUTES)),
                row(
                        "groupedWithin",
                        s -> s.groupedWithin(100, LONG),
                        s -> s.bufferTimeout(100, LONG),
                        s -> s.buffer(MINUTES, TimeUnit.MINUTES, 100).filter(group -> !group.isEmpty())),
                row("groupedWeightedWithin", s -> s.groupedWeightedWithin(100, x -> x % 3, LONG)),
                row(
                        "aggregate",
                        s -> s.aggregate(Sink.collectAllN(100))
                                .mapConcat(group -> group)
                                .takeRight(1)),
                row("aggregateWithin", s -> s.aggregateWithin(Sink.collectAllN(100), Schedule.spaced(LONG))),
                row("debounce", s -> s.debounce(LONG), null, s -> s.debounce(MINUTES, TimeUnit.MINUTES)),
                row("sample", s -> s.sample(LONG), s -> s.sample(LONG), s -> s.sample(MINUTES, TimeUnit.MINUTES, true)),
                row("keepAlive", s -> s.keepAlive(Duration.ofDays(1), 0)),
                row("timeout", s -> s.timeout(LONG), s -> s.timeout(LONG), s -> s.timeout(MINUTES, TimeUnit.MINUTES)),
                row("timeoutFirst", s -> s.timeoutFirst(LONG), s -> s.timeout(Mono.delay(LONG)), null),
                row(
                        "timeoutTo",
                        s -> s.timeoutTo(LONG, Stream.of(1)),
                        s -> s.timeout(LONG, Flux.just(1)),
                        s -> s.timeout(MINUTES, TimeUnit.MINUTES, Flowable.just(1))),
                row(
                        "haltWhen",
                        s -> s.haltWhen(Stream.never()),
                        s -> s.takeUntilOther(Flux.never()),
                        s -> s.takeUntil(Flowable.never())),
                row(
                        "interruptWhen",
                        s -> s.interruptWhen(Stream.never()),
                        s -> buffered(s).takeUntilOther(Flux.never()),
                        s -> buffered(s).takeUntil(Flowable.never())),
                row("haltAfter", s -> s.haltAfter(LONG), s -> s.take(LONG), s -> s.take(MINUTES, TimeUnit.MINUTES)),
                row(
                        "interruptAfter",
                        s -> s.interruptAfter(LONG),
                        s -> buffered(s).take(LONG),
                        s -> buffered(s).take(MINUTES, TimeUnit.MINUTES)));
    }
}
