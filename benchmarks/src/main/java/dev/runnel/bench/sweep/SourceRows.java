package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.Row.source;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.Pair;
import io.reactivex.rxjava3.core.BackpressureStrategy;
import io.reactivex.rxjava3.core.Flowable;
import java.io.Reader;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.IntStream;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// Sources. One that makes a single element is the inner stream of a `flatMap`.
final class SourceRows {
    private static final AutoCloseable RESOURCE = Reader.nullReader();

    private static final Map<Integer, List<Integer>> LISTS = new ConcurrentHashMap<>();

    private SourceRows() {}

    private static List<Integer> list(int size) {
        return LISTS.computeIfAbsent(size, _ -> IntStream.range(0, size).boxed().toList());
    }

    private static Page<Integer, Integer> page(int from, int size) {
        int until = Math.min(from + 100, size);
        return until < size
                ? Page.of(list(size).subList(from, until), until)
                : Page.last(list(size).subList(from, until));
    }

    static List<Row> all() {
        return Stream.of(many(), pushed(), single()).mapConcat(rows -> rows).runCollect();
    }

    private static List<Row> many() {
        return List.of(
                source("range", n -> Stream.range(0, n), n -> Flux.range(0, n), n -> Flowable.range(0, n)),
                source("iterate", n -> Stream.iterate(0, x -> x + 1).take(n), null, null),
                source(
                        "unfold",
                        n -> Stream.unfold(0, x -> x < n ? Optional.of(new Pair<>(x, x + 1)) : Optional.empty()),
                        n -> Flux.<Integer, Integer>generate(() -> 0, (x, out) -> {
                            if (x < n) {
                                out.next(x);
                            } else {
                                out.complete();
                            }
                            return x + 1;
                        }),
                        n -> Flowable.<Integer, Integer>generate(() -> 0, (x, out) -> {
                            if (x < n) {
                                out.onNext(x);
                            } else {
                                out.onComplete();
                            }
                            return x + 1;
                        })),
                source("paginate", n -> Stream.paginate(0, from -> page(from, n)), null, null),
                source(
                        "repeatValue",
                        n -> Stream.repeatValue(1).take(n),
                        n -> Flux.just(1).repeat().take(n),
                        n -> Flowable.just(1).repeat(n)),
                source(
                        "repeatCallable",
                        n -> Stream.repeatCallable(() -> 1).take(n),
                        n -> Flux.generate(out -> out.next(1)).take(n),
                        n -> Flowable.generate(out -> out.onNext(1)).take(n)),
                source(
                        "repeatUntilNull",
                        n -> Stream.suspend(() -> {
                            Iterator<Integer> rest = list(n).iterator();
                            return Stream.repeatUntilNull(() -> rest.hasNext() ? rest.next() : null);
                        }),
                        null,
                        null),
                source(
                        "fromIterable",
                        n -> Stream.fromIterable(list(n)),
                        n -> Flux.fromIterable(list(n)),
                        n -> Flowable.fromIterable(list(n))),
                source(
                        "fromIterator",
                        n -> Stream.fromIterator(list(n)::iterator),
                        n -> Flux.fromIterable(list(n)),
                        n -> Flowable.fromIterable(list(n))),
                source("fromChunks", n -> Stream.fromChunks(Chunk.range(0, n)), null, null),
                source(
                        "fromJavaStream",
                        n -> Stream.fromJavaStream(list(n)::stream),
                        n -> Flux.fromStream(list(n)::stream),
                        n -> Flowable.fromStream(list(n).stream())));
    }

    private static List<Row> pushed() {
        return List.of(
                source(
                        "generate",
                        n -> Stream.<Integer>generate(out -> list(n).forEach(out::write)),
                        n -> Flux.create(out -> {
                            list(n).forEach(out::next);
                            out.complete();
                        }),
                        n -> Flowable.create(
                                out -> {
                                    list(n).forEach(out::onNext);
                                    out.onComplete();
                                },
                                BackpressureStrategy.BUFFER)),
                source(
                        "async",
                        n -> Stream.<Integer>async(BufferStrategy.unbounded(), out -> {
                            list(n).forEach(out::emit);
                            out.end();
                            return () -> {};
                        }),
                        n -> ConcurrentRows.buffered(Flux.create(out -> {
                            list(n).forEach(out::next);
                            out.complete();
                        })),
                        n -> ConcurrentRows.buffered(Flowable.create(
                                out -> {
                                    list(n).forEach(out::onNext);
                                    out.onComplete();
                                },
                                BackpressureStrategy.BUFFER))),
                source(
                        "fromBlockingQueue",
                        n -> Stream.suspend(() -> Stream.fromBlockingQueue(new LinkedBlockingQueue<>(list(n)))
                                .take(n)),
                        null,
                        null),
                source(
                        "fromPublisher",
                        n -> Stream.fromPublisher(JdkFlowAdapter.publisherToFlowPublisher(Flux.range(0, n))),
                        n -> ConcurrentRows.buffered(Flux.range(0, n)),
                        n -> ConcurrentRows.buffered(Flowable.range(0, n))),
                source("tick", n -> Stream.tick(Duration.ofNanos(1)).take(n), null, null),
                source("fromSchedule", n -> Stream.fromSchedule(Schedule.recurs(n)), null, null),
                source(
                        "resumable",
                        n -> Stream.resumable(0, from -> Stream.range(from, n), x -> x + 1, Schedule.recurs(1)),
                        null,
                        null));
    }

    private static List<Row> single() {
        RuntimeException failure = new IllegalStateException();
        return List.of(
                row(
                        "empty",
                        s -> s.flatMap(_ -> Stream.empty()),
                        s -> s.concatMap(_ -> Flux.empty()),
                        s -> s.concatMap(_ -> Flowable.empty())),
                row(
                        "of",
                        s -> s.flatMap(x -> Stream.of(x, x)),
                        s -> s.flatMap(x -> Flux.just(x, x)),
                        s -> s.concatMap(x -> Flowable.just(x, x))),
                row("never", s -> s.concat(Stream.never().take(0).ofType(Integer.class))),
                row(
                        "fail",
                        s -> s.flatMap(x -> Stream.fail(failure).catchAll(_ -> Stream.of(x))),
                        s -> s.concatMap(x -> Flux.error(failure).onErrorReturn(x)),
                        s -> s.concatMap(x -> Flowable.error(failure).onErrorReturnItem(x))),
                row(
                        "fromCallable",
                        s -> s.flatMap(x -> Stream.fromCallable(() -> x)),
                        s -> s.concatMap(x -> Mono.fromCallable(() -> x)),
                        s -> s.concatMap(x -> Flowable.fromCallable(() -> x))),
                row(
                        "fromFuture",
                        s -> s.flatMap(x -> Stream.fromFuture(CompletableFuture.completedFuture(x))),
                        s -> s.concatMap(x -> Mono.fromFuture(CompletableFuture.completedFuture(x))),
                        s -> s.concatMap(x -> Flowable.fromFuture(CompletableFuture.completedFuture(x)))),
                row(
                        "suspend",
                        s -> s.flatMap(x -> Stream.suspend(() -> Stream.of(x))),
                        s -> s.concatMap(x -> Flux.defer(() -> Flux.just(x))),
                        s -> s.concatMap(x -> Flowable.defer(() -> Flowable.just(x)))),
                row(
                        "acquireRelease",
                        s -> s.flatMap(x -> Stream.acquireRelease(() -> x, _ -> {})),
                        s -> s.concatMap(x -> Flux.using(() -> x, Flux::just, _ -> {})),
                        s -> s.concatMap(x -> Flowable.using(() -> x, Flowable::just, _ -> {}))),
                row(
                        "using",
                        s -> s.flatMap(x -> Stream.using(() -> RESOURCE, _ -> Stream.of(x))),
                        s -> s.concatMap(x -> Flux.using(() -> RESOURCE, _ -> Flux.just(x))),
                        s -> s.concatMap(
                                x -> Flowable.using(() -> RESOURCE, _ -> Flowable.just(x), AutoCloseable::close))),
                row("scoped", s -> s.flatMap(x -> Stream.scoped(_ -> x))),
                row("unwrapScoped", s -> s.flatMap(x -> Stream.unwrapScoped(_ -> Stream.of(x)))));
    }
}
