package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.MutinyPeer.MUTINY;
import static dev.runnel.bench.sweep.Peer.CAPACITY;
import static dev.runnel.bench.sweep.PekkoPeer.PEKKO;
import static dev.runnel.bench.sweep.ReactorPeer.FOR_REACTOR;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.ReactorPeer.buffered;
import static dev.runnel.bench.sweep.ReactorPeer.forked;
import static dev.runnel.bench.sweep.Row.Trait.RECOVERING;
import static dev.runnel.bench.sweep.Row.Trait.UNORDERED;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RxJavaPeer.FOR_RXJAVA;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;
import static dev.runnel.bench.sweep.RxJavaPeer.buffered;
import static dev.runnel.bench.sweep.RxJavaPeer.forked;

import dev.runnel.Stream;
import dev.runnel.bench.library.Threads;
import dev.runnel.option.Concurrency;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import io.reactivex.rxjava3.processors.PublishProcessor;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/// Operators that fork. Where Runnel's job is to let blocking code overlap, the peers are moved to virtual threads too.
/// So they are where the job is to cut blocking code off, which they cannot do on one thread; they may still read
/// ahead, which Runnel may not. Where Runnel forks only to keep its consumer on the caller's thread, they stay on one.
/// Operators that drop elements by timing are followed by what makes their result certain.
final class ConcurrentRows {
    private static final BufferStrategy BUFFER = BufferStrategy.suspend(CAPACITY);

    /// Reactor and RxJava have no `mapParByKey`, and `groupBy` would lose the order, so each key gets a serial
    /// executor.
    private static final List<Threads> LANES = IntStream.range(0, 16)
            .mapToObj(_ -> Threads.of(
                    Executors.newSingleThreadExecutor(Thread.ofVirtual().factory())))
            .toList();

    private ConcurrentRows() {}

    private static Mono<Integer> mono(int x) {
        return mono(x, Threads.VIRTUAL);
    }

    private static Mono<Integer> mono(int x, Threads threads) {
        return Mono.fromCallable(() -> x + 1).subscribeOn(threads.reactor());
    }

    private static Single<Integer> single(int x) {
        return single(x, Threads.VIRTUAL);
    }

    private static Single<Integer> single(int x, Threads threads) {
        return Single.fromCallable(() -> x + 1).subscribeOn(threads.rxjava());
    }

    private static CompletionStage<Integer> future(int x) {
        return CompletableFuture.supplyAsync(() -> x + 1, Threads.VIRTUAL.executor());
    }

    /// One buffer between two threads.
    static Row buffering(Row row) {
        return row.vs(REACTOR, ReactorPeer::buffered)
                .vs(RXJAVA, RxJavaPeer::buffered)
                .vs(MUTINY, MutinyPeer::buffered)
                .vs(PEKKO, s -> s.async());
    }

    /// A buffer and a thread for each of `keys` groups.
    private static Row grouping(Row row, int keys) {
        return row.with(UNORDERED)
                .vs(REACTOR, s -> s.groupBy(x -> x % keys).flatMap(group -> group.publishOn(FOR_REACTOR, 32)))
                .vs(RXJAVA, s -> s.groupBy(x -> x % keys).flatMap(group -> group.observeOn(FOR_RXJAVA, false, 32)));
    }

    static List<Row> all() {
        return Stream.of(crossing(), merging(), fanningOut())
                .mapConcat(rows -> rows)
                .runCollect();
    }

    private static List<Row> crossing() {
        return List.of(
                buffering(row("buffer", s -> s.buffer(CAPACITY))),
                // The peers count elements, which is the same only where those come singly.
                buffering(row("bufferChunks", s -> s.bufferChunks(CAPACITY))),
                row("conflate", s -> s.conflate((_, later) -> later).takeRight(1))
                        .vs(
                                REACTOR,
                                s -> forked(s)
                                        .onBackpressureLatest()
                                        .publishOn(FOR_REACTOR, 1)
                                        .takeLast(1))
                        .vs(
                                RXJAVA,
                                s -> forked(s)
                                        .onBackpressureReduce((_, later) -> later)
                                        .observeOn(FOR_RXJAVA, false, 1)
                                        .takeLast(1))
                        .vs(PEKKO, s -> s.conflate((_, later) -> later).async().reduce((_, later) -> later)),
                row("mapPar", s -> s.mapPar(16, x -> x + 1))
                        .vs(REACTOR, s -> s.flatMapSequential(ConcurrentRows::mono, 32, 1))
                        .vs(RXJAVA, s -> s.concatMapEager(x -> single(x).toFlowable(), 32, 1))
                        .vs(JDK, s -> s.gather(Gatherers.mapConcurrent(32, x -> x + 1)))
                        .vs(PEKKO, s -> s.mapAsync(32, ConcurrentRows::future)),
                // Not `parallel()`: its rails queue elements behind a slow call while others idle, and Runnel may not.
                row("mapParUnordered", s -> s.mapParUnordered(16, x -> x + 1))
                        .with(UNORDERED)
                        .vs(REACTOR, s -> s.flatMap(ConcurrentRows::mono, 32, 1))
                        .vs(RXJAVA, s -> s.flatMapSingle(ConcurrentRows::single, false, 32))
                        .vs(
                                MUTINY,
                                s -> s.onItem()
                                        .transformToUni(x -> Uni.createFrom()
                                                .item(() -> x + 1)
                                                .runSubscriptionOn(Threads.VIRTUAL.executor()))
                                        .merge(32)),
                row("mapParByKey", s -> s.mapParByKey(16, x -> x % 16, x -> x + 1))
                        .vs(REACTOR, s -> s.flatMapSequential(x -> mono(x, LANES.get(x % 16)), 1024, 1))
                        .vs(
                                RXJAVA,
                                s -> s.concatMapEager(
                                        x -> single(x, LANES.get(x % 16)).toFlowable(), 1024, 1))
                        .vs(PEKKO, s -> s.mapAsyncPartitioned(32, x -> x % 16, (x, _) -> future(x))));
    }

    private static List<Row> merging() {
        return List.of(
                row("merge", s -> s.merge(s))
                        .with(UNORDERED)
                        .vs(REACTOR, s -> forked(s).mergeWith(forked(s)))
                        .vs(RXJAVA, s -> forked(s).mergeWith(forked(s))),
                row("mergeAll", s -> Stream.mergeAll(List.of(s, s, s)))
                        .with(UNORDERED)
                        .vs(REACTOR, s -> Flux.merge(forked(s), forked(s), forked(s)))
                        .vs(RXJAVA, s -> Flowable.merge(forked(s), forked(s), forked(s))),
                row("flatMap concurrently", s -> s.flatMap(x -> Stream.range(x, x + 3), Concurrency.bounded(16)))
                        .with(UNORDERED)
                        .vs(REACTOR, s -> s.flatMap(x -> forked(Flux.range(x, 3)), 16))
                        .vs(RXJAVA, s -> s.flatMap(x -> forked(Flowable.range(x, 3)), 16))
                        .vs(
                                MUTINY,
                                s -> s.onItem()
                                        .transformToMulti(x -> Multi.createFrom()
                                                .range(x, x + 3)
                                                .runSubscriptionOn(Threads.VIRTUAL.executor()))
                                        .merge(16)),
                // The peers do not wait until the stream before has been released, as Runnel must.
                row("switchMap", s -> s.switchMap(Stream::of).takeRight(1))
                        .vs(
                                REACTOR,
                                s -> s.switchMap(ConcurrentRows::mono)
                                        .takeLast(1)
                                        .map(x -> x - 1))
                        .vs(
                                RXJAVA,
                                s -> s.switchMapSingle(ConcurrentRows::single)
                                        .takeLast(1)
                                        .map(x -> x - 1)),
                row("race", s -> s.race(Stream.empty()))
                        .vs(REACTOR, s -> buffered(s).or(Flux.never()))
                        .vs(RXJAVA, s -> buffered(s).ambWith(Flowable.never())),
                row("zipLatest", s -> s.zipLatest(Stream.of(1)).takeRight(1))
                        .with(RECOVERING)
                        .vs(
                                REACTOR,
                                s -> Flux.combineLatest(forked(s), forked(Flux.just(1)), Pair::new)
                                        .takeLast(1))
                        .vs(
                                RXJAVA,
                                s -> Flowable.combineLatest(forked(s), forked(Flowable.just(1)), Pair::new)
                                        .takeLast(1)),
                row("drainFork", s -> s.drainFork(Stream.never()))
                        .vs(
                                REACTOR,
                                s -> forked(s)
                                        .takeUntilOther(forked(Flux.never()).then(Mono.never())))
                        .vs(
                                RXJAVA,
                                s -> forked(s)
                                        .takeUntil(forked(Flowable.never())
                                                .ignoreElements()
                                                .andThen(Flowable.never()))));
    }

    private static List<Row> fanningOut() {
        return List.of(
                row("broadcast", s -> s.<Integer>broadcast(BUFFER, List.of(all -> all, all -> all)))
                        .with(UNORDERED)
                        .vs(
                                REACTOR,
                                s -> s.publish(
                                        all -> Flux.merge(all.publishOn(FOR_REACTOR), all.publishOn(FOR_REACTOR))))
                        .vs(
                                RXJAVA,
                                s -> s.publish(
                                        all -> Flowable.merge(all.observeOn(FOR_RXJAVA), all.observeOn(FOR_RXJAVA)))),
                grouping(
                        row(
                                "partition",
                                s -> s.partition(
                                        x -> x % 2 == 0,
                                        BufferStrategy.suspend(CAPACITY / 2),
                                        even -> even,
                                        odd -> odd)),
                        2),
                grouping(
                        row(
                                "groupByKey",
                                s -> s.groupByKey(
                                        x -> x % 4, 4, BufferStrategy.suspend(CAPACITY / 4), (_, group) -> group)),
                        4),
                row("share", s -> Stream.suspend(() -> s.share(BUFFER)))
                        .vs(REACTOR, s -> buffered(s.share()))
                        .vs(RXJAVA, s -> buffered(s.share())),
                buffering(row("toQueue", s -> s.toQueue(BUFFER).flatMap(Stream::fromQueue))),
                // The peers' own queues serve one subscriber and then close, so they get the JDK's.
                row(
                                "fromQueue",
                                s -> Stream.suspend(() -> {
                                    StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.unbounded());
                                    return s.filter(queue::offer)
                                            .flatMap(
                                                    _ -> Stream.fromQueue(queue).take(1));
                                }))
                        .vs(
                                REACTOR,
                                s -> Flux.defer(() -> {
                                    BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
                                    return s.filter(queue::offer).flatMap(_ -> Mono.fromCallable(queue::take));
                                }))
                        .vs(
                                RXJAVA,
                                s -> Flowable.defer(() -> {
                                    BlockingQueue<Integer> queue = new LinkedBlockingQueue<>();
                                    return s.filter(queue::offer).concatMap(_ -> Flowable.fromCallable(queue::take));
                                })),
                row(
                                "fromHub",
                                s -> Stream.suspend(() -> {
                                    Hub<Integer> hub = new Hub<>(BUFFER);
                                    hub.end();
                                    return s.concat(Stream.fromHub(hub));
                                }))
                        .vs(
                                REACTOR,
                                s -> Flux.defer(() -> {
                                    Sinks.Many<Integer> hub =
                                            Sinks.many().multicast().onBackpressureBuffer(CAPACITY);
                                    hub.tryEmitComplete().orThrow();
                                    return s.concatWith(hub.asFlux());
                                }))
                        .vs(
                                RXJAVA,
                                s -> Flowable.defer(() -> {
                                    PublishProcessor<Integer> hub = PublishProcessor.create();
                                    hub.onComplete();
                                    return s.concatWith(hub.onBackpressureBuffer(CAPACITY));
                                })));
    }
}
