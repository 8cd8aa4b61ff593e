package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.MutinyPeer.MUTINY;
import static dev.runnel.bench.sweep.PekkoPeer.PEKKO;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.ReactorPeer.buffered;
import static dev.runnel.bench.sweep.Row.source;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;
import static dev.runnel.bench.sweep.RxJavaPeer.buffered;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.Pair;
import io.reactivex.rxjava3.core.BackpressureStrategy;
import io.reactivex.rxjava3.core.Flowable;
import io.smallrye.mutiny.Multi;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.jspecify.annotations.Nullable;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// Sources of many elements.
final class SourceRows {
    private static final Map<Integer, List<Integer>> LISTS = new ConcurrentHashMap<>();

    private SourceRows() {}

    /// Makes the data for `size` elements, so that no run that is timed pays for making or moving it.
    static void prepare(int size) {
        if (!LISTS.containsKey(size)) {
            list(size);
            System.gc();
        }
    }

    private static List<Integer> list(int size) {
        return LISTS.computeIfAbsent(size, _ -> IntStream.range(0, size).boxed().toList());
    }

    private static Page<Integer, Integer> page(int from, int size) {
        int until = Math.min(from + 100, size);
        return until < size
                ? Page.of(list(size).subList(from, until), until)
                : Page.last(list(size).subList(from, until));
    }

    private static Integer take(BlockingQueue<Integer> queue) {
        try {
            return queue.take();
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Row ranging(Row row) {
        return row.vsSource(REACTOR, REACTOR::range)
                .vsSource(RXJAVA, RXJAVA::range)
                .vsSource(JDK, JDK::range)
                .vsSource(MUTINY, MUTINY::range);
    }

    private static Row iterating(Row row) {
        return row.vsSource(REACTOR, n -> Flux.fromIterable(list(n)))
                .vsSource(RXJAVA, n -> Flowable.fromIterable(list(n)))
                .vsSource(MUTINY, n -> Multi.createFrom().iterable(list(n)));
    }

    private static Row generatingOnes(Row row) {
        return row.vsSource(REACTOR, n -> Flux.generate(out -> out.next(1)).take(n))
                .vsSource(RXJAVA, n -> Flowable.generate(out -> out.onNext(1)).take(n))
                .vsSource(JDK, n -> java.util.stream.Stream.generate(() -> 1).limit(n));
    }

    private static Flux<Integer> pushedFlux(int size) {
        return Flux.create(out -> {
            list(size).forEach(out::next);
            out.complete();
        });
    }

    private static Flowable<Integer> pushedFlowable(int size) {
        return Flowable.create(
                out -> {
                    list(size).forEach(out::onNext);
                    out.onComplete();
                },
                BackpressureStrategy.BUFFER);
    }

    private static Multi<Integer> pushedMulti(int size) {
        return Multi.createFrom().emitter(out -> {
            list(size).forEach(out::emit);
            out.complete();
        });
    }

    static List<Row> all() {
        return Stream.of(computed(), read(), pushed(), timed())
                .mapConcat(rows -> rows)
                .runCollect();
    }

    private static List<Row> computed() {
        return List.of(
                ranging(source("range", n -> Stream.range(0, n))),
                source("iterate", n -> Stream.iterate(0, x -> x + 1).take(n))
                        .vsSource(
                                REACTOR,
                                n -> Flux.<Integer, Integer>generate(() -> 0, (x, out) -> {
                                            out.next(x);
                                            return x + 1;
                                        })
                                        .take(n))
                        .vsSource(
                                RXJAVA,
                                n -> Flowable.<Integer, Integer>generate(() -> 0, (x, out) -> {
                                            out.onNext(x);
                                            return x + 1;
                                        })
                                        .take(n))
                        .vsSource(
                                JDK,
                                n -> java.util.stream.Stream.iterate(0, x -> x + 1)
                                        .limit(n))
                        .vsSource(
                                MUTINY,
                                n -> Multi.createFrom()
                                        .<Integer, Integer>generator(() -> 0, (x, out) -> {
                                            out.emit(x);
                                            return x + 1;
                                        })
                                        .select()
                                        .first(n)),
                source(
                                "unfold",
                                n -> Stream.unfold(
                                        0, x -> x < n ? Optional.of(new Pair<>(x, x + 1)) : Optional.empty()))
                        .vsSource(
                                REACTOR,
                                n -> Flux.<Integer, Integer>generate(() -> 0, (x, out) -> {
                                    if (x < n) {
                                        out.next(x);
                                    } else {
                                        out.complete();
                                    }
                                    return x + 1;
                                }))
                        .vsSource(
                                RXJAVA,
                                n -> Flowable.<Integer, Integer>generate(() -> 0, (x, out) -> {
                                    if (x < n) {
                                        out.onNext(x);
                                    } else {
                                        out.onComplete();
                                    }
                                    return x + 1;
                                }))
                        .vsSource(JDK, n -> java.util.stream.Stream.iterate(0, x -> x < n, x -> x + 1))
                        .vsSource(
                                MUTINY,
                                n -> Multi.createFrom().<Integer, Integer>generator(() -> 0, (x, out) -> {
                                    if (x < n) {
                                        out.emit(x);
                                    } else {
                                        out.complete();
                                    }
                                    return x + 1;
                                })),
                generatingOnes(source("repeatValue", n -> Stream.repeatValue(1).take(n)))
                        .vsSource(REACTOR, n -> Flux.just(1).repeat().take(n))
                        .vsSource(RXJAVA, n -> Flowable.just(1).repeat(n)),
                generatingOnes(source(
                        "repeatCallable", n -> Stream.repeatCallable(() -> 1).take(n))));
    }

    private static List<Row> read() {
        return List.of(
                source("paginate", n -> Stream.paginate(0, from -> page(from, n)))
                        .vsSource(
                                REACTOR,
                                n -> Mono.fromCallable(() -> page(0, n))
                                        .expand(page ->
                                                Mono.justOrEmpty(page.next().map(from -> page(from, n))))
                                        .concatMapIterable(Page::items))
                        .vsSource(
                                RXJAVA,
                                n -> Flowable.<Page<Integer, Integer>, Integer>generate(() -> 0, (from, out) -> {
                                            Page<Integer, Integer> page = page(from, n);
                                            out.onNext(page);
                                            if (page.next().isEmpty()) {
                                                out.onComplete();
                                            }
                                            return page.next().orElse(n);
                                        })
                                        .concatMapIterable(Page::items))
                        .vsSource(
                                JDK,
                                n -> java.util.stream.Stream.iterate(
                                                Optional.of(page(0, n)),
                                                Optional::isPresent,
                                                page -> page.flatMap(Page::next).map(from -> page(from, n)))
                                        .mapMulti((page, out) ->
                                                page.orElseThrow().items().forEach(out))),
                source(
                                "repeatUntilNull",
                                n -> Stream.suspend(() -> {
                                    Iterator<Integer> rest = list(n).iterator();
                                    return Stream.repeatUntilNull(() -> rest.hasNext() ? rest.next() : null);
                                }))
                        .vsSource(
                                REACTOR,
                                n -> Flux.<Integer, Iterator<Integer>>generate(list(n)::iterator, (rest, out) -> {
                                    if (rest.hasNext()) {
                                        out.next(rest.next());
                                    } else {
                                        out.complete();
                                    }
                                    return rest;
                                }))
                        .vsSource(
                                RXJAVA,
                                n -> Flowable.<Integer, Iterator<Integer>>generate(list(n)::iterator, (rest, out) -> {
                                    if (rest.hasNext()) {
                                        out.onNext(rest.next());
                                    } else {
                                        out.onComplete();
                                    }
                                }))
                        .vsSource(JDK, n -> {
                            Iterator<Integer> rest = list(n).iterator();
                            return java.util.stream.Stream.<@Nullable Integer>generate(
                                            () -> rest.hasNext() ? rest.next() : null)
                                    .takeWhile(Objects::nonNull);
                        }),
                iterating(source("fromIterable", n -> Stream.fromIterable(list(n))))
                        .vsSource(JDK, n -> list(n).stream()),
                iterating(source("fromIterator", n -> Stream.fromIterator(list(n)::iterator)))
                        .vsSource(JDK, n -> Jdk.from(list(n).iterator())),
                // This chunk computes its numbers as they are read, which is what a peer's range does.
                ranging(source("fromChunks", n -> Stream.fromChunks(Chunk.range(0, n)))),
                source("fromJavaStream", n -> Stream.fromJavaStream(list(n)::stream))
                        .vsSource(REACTOR, n -> Flux.fromStream(list(n)::stream))
                        .vsSource(RXJAVA, n -> Flowable.fromStream(list(n).stream()))
                        .vsSource(MUTINY, n -> Multi.createFrom().items(list(n).stream())));
    }

    private static List<Row> pushed() {
        return List.of(
                source("generate", n -> Stream.<Integer>generate(out -> list(n).forEach(out::write)))
                        .vsSource(REACTOR, SourceRows::pushedFlux)
                        .vsSource(RXJAVA, SourceRows::pushedFlowable)
                        .vsSource(
                                JDK,
                                n -> Jdk.of(n)
                                        .mapMulti((size, out) -> list(size).forEach(out))),
                source(
                                "async",
                                n -> Stream.<Integer>async(BufferStrategy.unbounded(), out -> {
                                    list(n).forEach(out::emit);
                                    out.end();
                                    return () -> {};
                                }))
                        .vsSource(REACTOR, n -> buffered(pushedFlux(n)))
                        .vsSource(RXJAVA, n -> buffered(pushedFlowable(n)))
                        .vsSource(MUTINY, n -> MutinyPeer.buffered(pushedMulti(n)))
                        .vsSource(
                                PEKKO,
                                n -> Source.<Integer>queue(n).mapMaterializedValue(out -> {
                                    list(n).forEach(out::offer);
                                    out.complete();
                                    return out;
                                })),
                source(
                                "fromBlockingQueue",
                                n -> Stream.suspend(() -> Stream.fromBlockingQueue(new LinkedBlockingQueue<>(list(n)))
                                        .take(n)))
                        .vsSource(
                                REACTOR,
                                n -> Flux.<Integer, BlockingQueue<Integer>>generate(
                                                () -> new LinkedBlockingQueue<>(list(n)), (queue, out) -> {
                                                    out.next(take(queue));
                                                    return queue;
                                                })
                                        .take(n))
                        .vsSource(
                                RXJAVA,
                                n -> Flowable.<Integer, BlockingQueue<Integer>>generate(
                                                () -> new LinkedBlockingQueue<>(list(n)), (queue, out) -> {
                                                    out.onNext(queue.take());
                                                })
                                        .take(n))
                        .vsSource(JDK, n -> {
                            BlockingQueue<Integer> queue = new LinkedBlockingQueue<>(list(n));
                            return java.util.stream.Stream.generate(() -> take(queue))
                                    .limit(n);
                        }),
                source(
                                "fromPublisher",
                                n -> Stream.fromPublisher(JdkFlowAdapter.publisherToFlowPublisher(Flux.range(0, n))))
                        .vsSource(REACTOR, n -> buffered(Flux.range(0, n)))
                        .vsSource(RXJAVA, n -> buffered(Flowable.range(0, n))));
    }

    /// A peer's interval fails when a tick finds no demand, unless it has a buffer.
    private static List<Row> timed() {
        return List.of(
                source("tick", n -> Stream.tick(Duration.ofNanos(1)).take(n))
                        .vsSource(
                                REACTOR,
                                n -> Flux.interval(Duration.ZERO, Duration.ofNanos(1))
                                        .take(n)
                                        .onBackpressureBuffer())
                        .vsSource(
                                RXJAVA,
                                n -> Flowable.intervalRange(0, n, 0, 1, TimeUnit.NANOSECONDS)
                                        .onBackpressureBuffer()),
                source("fromSchedule", n -> Stream.fromSchedule(Schedule.recurs(n)))
                        .vsSource(REACTOR, n -> Mono.just(0).repeat(n - 1).index((index, _) -> index))
                        .vsSource(
                                RXJAVA,
                                n -> Flowable.intervalRange(0, n, 0, 0, TimeUnit.NANOSECONDS)
                                        .onBackpressureBuffer()),
                source(
                                "resumable",
                                n -> Stream.resumable(0, from -> Stream.range(from, n), x -> x + 1, Schedule.recurs(1)))
                        .vsSource(
                                REACTOR,
                                n -> Flux.defer(() -> {
                                    int[] from = {0};
                                    return Flux.defer(() -> Flux.range(from[0], n - from[0]))
                                            .doOnNext(x -> from[0] = x + 1)
                                            .retry(1);
                                }))
                        .vsSource(
                                RXJAVA,
                                n -> Flowable.defer(() -> {
                                    int[] from = {0};
                                    return Flowable.defer(() -> Flowable.range(from[0], n - from[0]))
                                            .doOnNext(x -> from[0] = x + 1)
                                            .retry(1);
                                })));
    }
}
