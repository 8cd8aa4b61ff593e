package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.Row.Trait.RECOVERING;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Pull;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.SinkOperator;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// Sinks and the other ways to run a stream. Each row is a stream of the one result.
final class SinkRows {
    private static final int MANY = Integer.MAX_VALUE;

    private SinkRows() {}

    private static Row run(String name, ThrowingFunction<Stream<Integer>, ? extends @Nullable Object> run) {
        return run(name, run, null, null);
    }

    /// A run wraps a checked failure, which is undone here.
    private static Row run(
            String name,
            ThrowingFunction<Stream<Integer>, ? extends @Nullable Object> run,
            @Nullable Function<Flux<Integer>, Mono<?>> reactor,
            @Nullable Function<Flowable<Integer>, Single<?>> rxjava) {
        return Row.row(
                name,
                s -> Stream.fromCallable(() -> {
                    try {
                        return Objects.requireNonNullElse(run.apply(s), 0);
                    } catch (StreamException wrapper) {
                        throw wrapper.getCause() instanceof Exception checked ? checked : wrapper;
                    }
                }),
                reactor == null ? null : s -> reactor.apply(s).flux(),
                rxjava == null ? null : s -> rxjava.apply(s).toFlowable());
    }

    private static Row action(String name, ThrowingConsumer<Stream<Integer>> action) {
        return run(name, s -> {
            action.accept(s);
            return 0;
        });
    }

    private static Row sink(String name, Sink<Integer, ?> sink) {
        return run("Sink." + name, s -> s.run(sink));
    }

    static List<Row> all() {
        return Stream.of(waysOut(), sinks()).mapConcat(rows -> rows).runCollect();
    }

    private static List<Row> waysOut() {
        return List.of(
                run("run", s -> s.run(Sink.count())),
                run("throwing", s -> s.throwing(Exception.class).runCount()),
                run("runCollect", Stream::runCollect, Flux::collectList, Flowable::toList),
                run(
                        "runFold",
                        s -> s.runFold(0, Integer::sum),
                        s -> s.reduce(0, Integer::sum),
                        s -> s.reduce(0, Integer::sum)),
                run("runCount", Stream::runCount, Flux::count, Flowable::count),
                run(
                        "runHead",
                        s -> s.filter(x -> x < 0).runHead().orElse(0),
                        s -> s.filter(x -> x < 0).next().defaultIfEmpty(0),
                        s -> s.filter(x -> x < 0).first(0)),
                run("runLast", s -> s.runLast().orElse(0), s -> s.last(0), s -> s.last(0)),
                action("runDrain", Stream::runDrain),
                action("runForEach", s -> s.runForEach(Objects::requireNonNull)),
                action("runForEachPar", s -> s.runForEachPar(16, Objects::requireNonNull)),
                action("runIntoQueue", s -> s.runIntoQueue(new StreamQueue<>(BufferStrategy.sliding(16)))),
                action("runIntoHub", s -> s.runIntoHub(new Hub<>(BufferStrategy.sliding(16)))),
                run(
                        "fork",
                        s -> {
                            try (Running<Long> running = s.fork(Sink.count())) {
                                return running.join();
                            }
                        },
                        s -> ConcurrentRows.forked(s).count(),
                        s -> ConcurrentRows.forked(s).count()),
                run("toPull", s -> {
                    try (Pull<Integer> pull = s.toPull()) {
                        return Stream.flattenTake(Stream.repeatCallable(pull::pull))
                                .runCount();
                    }
                }),
                run("iterator", s -> {
                    try (CloseableIterator<Integer> elements = s.iterator()) {
                        return Stream.fromIterator(() -> elements).runCount();
                    }
                }),
                run("toJavaStream", s -> {
                    try (var elements = s.toJavaStream()) {
                        return elements.reduce(0, Integer::sum);
                    }
                }),
                // Cancelling a publisher does not wait for its releases. Under virtual time, any sleep does.
                Row.row(
                                "toPublisher",
                                s -> Stream.fromPublisher(s.toPublisher())
                                        .ensuring(() -> Clock.sleep(Duration.ofNanos(1))))
                        .with(RECOVERING));
    }

    private static List<Row> sinks() {
        return List.of(
                sink("of", Sink.of(Adding::new)),
                sink("fromChannel", Sink.fromChannel(Sink.<Integer>count().toChannel())),
                sink("toChannel", Sink.fromChannel(Sink.<Integer>last().toChannel())),
                sink("unwrapScoped", Sink.unwrapScoped(_ -> Sink.count())),
                sink("succeed", Sink.<Integer>count().flatMap(Sink::succeed)),
                Row.row(
                                "Sink.fail",
                                s -> s.transduce(Sink.<Integer>count()
                                                .flatMap(_ -> Sink.<Integer, Integer>fail(new IOException())))
                                        .catchSome(IOException.class, _ -> Stream.of(0)))
                        .with(RECOVERING),
                sink("collectAll", Sink.collectAll()),
                sink("collectAllN", Sink.collectAllN(MANY)),
                sink("collectAllWhile", Sink.collectAllWhile(x -> x >= 0)),
                sink("take", Sink.take(MANY)),
                sink("drop", Sink.drop(MANY)),
                sink("drain", Sink.drain()),
                sink("head", Sink.head()),
                sink("last", Sink.last()),
                sink("count", Sink.count()),
                sink("sum", Sink.sum(x -> x)),
                sink("fold", Sink.fold(0, Integer::sum)),
                sink("foldWhile", Sink.foldWhile(0, max -> max >= 0, Math::max)),
                sink("foldUntil", Sink.foldUntil(0, MANY, Integer::sum)),
                sink("foldWeighted", Sink.foldWeighted(0, MANY, x -> x % 3, Integer::sum)),
                sink("forEach", Sink.forEach(Objects::requireNonNull)),
                run(
                        "Sink.fromCollector",
                        s -> s.run(Sink.fromCollector(Collectors.summingInt(x -> x))),
                        s -> s.collect(Collectors.summingInt(x -> x)),
                        s -> s.collect(Collectors.summingInt(x -> x))),
                sink("map", Sink.<Integer>count().map(count -> count + 1)),
                sink("mapInput", Sink.<Long>sum(x -> x).mapInput(Integer::longValue)),
                sink("flatMap", Sink.<Integer>head().flatMap(_ -> Sink.count())),
                sink("zip", Sink.<Integer>count().zip(Sink.sum(x -> x))));
    }

    private static final class Adding implements SinkOperator<Integer, Long> {
        private long sum;

        @Override
        public void element(Integer element, Downstream<Integer> leftovers) {
            sum += element;
        }

        @Override
        public Long result() {
            return sum;
        }
    }
}
