package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.MutinyPeer.MUTINY;
import static dev.runnel.bench.sweep.ReactorPeer.FOR_REACTOR;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.ReactorPeer.forked;
import static dev.runnel.bench.sweep.Row.Trait.RECOVERING;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RxJavaPeer.FOR_RXJAVA;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;
import static dev.runnel.bench.sweep.RxJavaPeer.forked;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.bench.library.Threads;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Pull;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import io.reactivex.rxjava3.core.Completable;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.processors.PublishProcessor;
import io.reactivex.rxjava3.processors.ReplayProcessor;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.SubmissionPublisher;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Subscriber;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/// The ways to run a stream. Each row is a stream of the one result. Where there is none, Runnel's has a 0 and the
/// peers' may be empty.
final class RunRows {
    private RunRows() {}

    /// A run wraps a checked failure, which is undone here.
    static Row run(String name, ThrowingFunction<Stream<Integer>, ? extends @Nullable Object> run) {
        return row(
                name,
                s -> Stream.fromCallable(() -> {
                    try {
                        return Objects.requireNonNullElse(run.apply(s), 0);
                    } catch (StreamException wrapper) {
                        throw wrapper.getCause() instanceof Exception checked ? checked : wrapper;
                    }
                }));
    }

    private static Row action(String name, ThrowingConsumer<Stream<Integer>> action) {
        return run(name, s -> {
            action.accept(s);
            return 0;
        });
    }

    /// The JDK counts a range without visiting it, and so does Runnel, a chunk at a time.
    static Row counting(Row row) {
        return row.vs(JDK, s -> Jdk.of(s.count()))
                .vs(REACTOR, Flux::count)
                .vs(RXJAVA, s -> s.count().toFlowable());
    }

    static Row collecting(Row row) {
        return row.vs(JDK, s -> Jdk.of(s.toList()))
                .vs(REACTOR, Flux::collectList)
                .vs(RXJAVA, s -> s.toList().toFlowable())
                .vs(MUTINY, s -> s.collect().asList().toMulti());
    }

    static Row folding(Row row) {
        return row.vs(JDK, s -> Jdk.of(s.reduce(0, Integer::sum)))
                .vs(REACTOR, s -> s.reduce(0, Integer::sum))
                .vs(RXJAVA, s -> s.reduce(0, Integer::sum).toFlowable());
    }

    static Row keepingLast(Row row) {
        return row.vs(JDK, s -> Jdk.of(s.reduce((_, later) -> later)))
                .vs(REACTOR, s -> s.last(0))
                .vs(RXJAVA, s -> s.last(0).toFlowable());
    }

    static Row draining(Row row) {
        return row.vs(JDK, s -> Jdk.forEach(s, _ -> {}))
                .vs(REACTOR, Flux::then)
                .vs(RXJAVA, s -> s.ignoreElements().toFlowable());
    }

    static Row visiting(Row row) {
        return row.vs(JDK, s -> Jdk.forEach(s, Objects::requireNonNull))
                .vs(REACTOR, s -> Mono.create(end -> s.subscribe(Objects::requireNonNull, end::error, end::success)))
                .vs(
                        RXJAVA,
                        s -> Completable.create(
                                        end -> s.subscribe(Objects::requireNonNull, end::onError, end::onComplete))
                                .toFlowable());
    }

    /// No peer hands out chunks, so each is pulled through its iterator.
    private static Row pulling(Row row) {
        return row.vs(JDK, s -> Jdk.of(count(s.iterator())))
                .vs(REACTOR, s -> Mono.fromCallable(() -> count(s.toIterable().iterator())))
                .vs(
                        RXJAVA,
                        s -> Flowable.fromCallable(
                                () -> count(s.blockingIterable().iterator())));
    }

    private static long count(Iterator<Integer> elements) {
        long count = 0;
        for (; elements.hasNext(); count++) {
            elements.next();
        }
        return count;
    }

    private static Mono<?> into(Flux<Integer> flux, Sinks.Many<Integer> sink) {
        return flux.doOnNext(sink::tryEmitNext)
                .doOnComplete(sink::tryEmitComplete)
                .then();
    }

    private static Flowable<?> into(Flowable<Integer> flowable, Subscriber<Integer> processor) {
        return flowable.doOnEach(processor).ignoreElements().toFlowable();
    }

    static List<Row> all() {
        return Stream.of(toResults(), toOthers()).mapConcat(rows -> rows).runCollect();
    }

    private static List<Row> toResults() {
        return List.of(
                counting(run("run", s -> s.run(Sink.count()))),
                counting(run("throwing", s -> s.throwing(Exception.class).runCount())),
                collecting(run("runCollect", Stream::runCollect)),
                folding(run("runFold", s -> s.runFold(0, Integer::sum))),
                counting(run("runCount", Stream::runCount)),
                run("runHead", s -> s.filter(x -> x < 0).runHead().orElse(0))
                        .vs(JDK, s -> Jdk.of(s.filter(x -> x < 0).findFirst().orElse(0)))
                        .vs(REACTOR, s -> s.filter(x -> x < 0).next().defaultIfEmpty(0))
                        .vs(RXJAVA, s -> s.filter(x -> x < 0).first(0).toFlowable()),
                keepingLast(run("runLast", s -> s.runLast().orElse(0))),
                draining(action("runDrain", Stream::runDrain)),
                visiting(action("runForEach", s -> s.runForEach(Objects::requireNonNull))),
                action("runForEachPar", s -> s.runForEachPar(16, Objects::requireNonNull))
                        .vs(
                                REACTOR,
                                s -> s.flatMap(
                                        x -> Mono.fromRunnable(() -> Objects.requireNonNull(x))
                                                .subscribeOn(FOR_REACTOR),
                                        32,
                                        1))
                        .vs(
                                RXJAVA,
                                s -> s.flatMapCompletable(
                                                x -> Completable.fromAction(() -> Objects.requireNonNull(x))
                                                        .subscribeOn(FOR_RXJAVA),
                                                false,
                                                32)
                                        .toFlowable())
                        .vs(
                                JDK,
                                s -> Jdk.forEach(
                                        s.gather(Gatherers.mapConcurrent(32, Objects::requireNonNull)), _ -> {})),
                run("fork", s -> {
                            try (Running<Long> running = s.fork(Sink.count())) {
                                return running.join();
                            }
                        })
                        .vs(
                                JDK,
                                s -> Jdk.of(CompletableFuture.supplyAsync(s::count, Threads.VIRTUAL.executor())
                                        .join()))
                        .vs(REACTOR, s -> forked(s).count())
                        .vs(RXJAVA, s -> forked(s).count().toFlowable()));
    }

    private static List<Row> toOthers() {
        return List.of(
                action("runIntoQueue", s -> s.runIntoQueue(new StreamQueue<>(BufferStrategy.sliding(16))))
                        .vs(REACTOR, s -> into(s, Sinks.many().replay().limit(16)))
                        .vs(RXJAVA, s -> into(s, ReplayProcessor.createWithSize(16)))
                        .vs(JDK, s -> {
                            Queue<Integer> queue = new ArrayBlockingQueue<>(16);
                            return Jdk.forEach(s, x -> {
                                while (!queue.offer(x)) {
                                    queue.poll();
                                }
                            });
                        }),
                action("runIntoHub", s -> s.runIntoHub(new Hub<>(BufferStrategy.sliding(16))))
                        .vs(REACTOR, s -> into(s, Sinks.many().multicast().directBestEffort()))
                        .vs(RXJAVA, s -> into(s, PublishProcessor.create()))
                        .vs(JDK, s -> {
                            try (var hub = new SubmissionPublisher<Integer>()) {
                                return Jdk.forEach(s, hub::submit);
                            }
                        }),
                pulling(run("toPull", s -> {
                    try (Pull<Integer> pull = s.toPull()) {
                        return Stream.flattenTake(Stream.repeatCallable(pull::pull))
                                .runCount();
                    }
                })),
                pulling(run("iterator", s -> {
                    try (CloseableIterator<Integer> elements = s.iterator()) {
                        return Stream.fromIterator(() -> elements).runCount();
                    }
                })),
                run("toJavaStream", s -> {
                            try (var elements = s.toJavaStream()) {
                                return elements.reduce(0, Integer::sum);
                            }
                        })
                        .vs(
                                REACTOR,
                                s -> Mono.fromCallable(() -> {
                                    try (var elements = s.toStream()) {
                                        return elements.reduce(0, Integer::sum);
                                    }
                                }))
                        .vs(
                                RXJAVA,
                                s -> Flowable.fromCallable(() -> {
                                    try (var elements = s.blockingStream()) {
                                        return elements.reduce(0, Integer::sum);
                                    }
                                })),
                // Cancelling a publisher does not wait for its releases. Under virtual time, any sleep does.
                ConcurrentRows.buffering(row(
                                "toPublisher",
                                s -> Stream.fromPublisher(s.toPublisher())
                                        .ensuring(() -> Clock.sleep(Duration.ofNanos(1)))))
                        .with(RECOVERING));
    }
}
