package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.PekkoPeer.PEKKO;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.Row.MANY;
import static dev.runnel.bench.sweep.Row.Trait.RECOVERING;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RunRows.collecting;
import static dev.runnel.bench.sweep.RunRows.counting;
import static dev.runnel.bench.sweep.RunRows.draining;
import static dev.runnel.bench.sweep.RunRows.folding;
import static dev.runnel.bench.sweep.RunRows.keepingLast;
import static dev.runnel.bench.sweep.RunRows.run;
import static dev.runnel.bench.sweep.RunRows.visiting;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.SinkOperator;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// Sinks. As in [RunRows], each row is a stream of the one result.
final class SinkRows {
    private static final Collector<Integer, ?, Long> SUM = Collectors.summingLong(x -> x);

    private SinkRows() {}

    private static Row sink(String name, Sink<Integer, ?> sink) {
        return run("Sink." + name, s -> s.run(sink));
    }

    private static Row collectingWith(Row row, Collector<Integer, ?, ?> collector) {
        return row.vs(JDK, s -> Jdk.of(s.collect(collector)))
                .vs(REACTOR, s -> s.collect(collector))
                .vs(RXJAVA, s -> s.collect(collector).toFlowable());
    }

    private static Row collectingMany(Row row) {
        return row.vs(JDK, s -> Jdk.of(s.limit(MANY).toList()))
                .vs(REACTOR, s -> s.take(MANY).collectList())
                .vs(RXJAVA, s -> s.take(MANY).toList().toFlowable());
    }

    private static boolean fits(long[] weight, int x) {
        weight[0] += x % 3;
        return weight[0] <= MANY;
    }

    static List<Row> all() {
        return Stream.of(made(), taking(), folds(), combined())
                .mapConcat(rows -> rows)
                .runCollect();
    }

    private static List<Row> made() {
        return List.of(
                collectingWith(sink("of", Sink.of(Adding::new)), SUM),
                counting(sink(
                        "fromChannel", Sink.fromChannel(Sink.<Integer>count().toChannel()))),
                keepingLast(
                        sink("toChannel", Sink.fromChannel(Sink.<Integer>last().toChannel()))),
                counting(sink("unwrapScoped", Sink.unwrapScoped(_ -> Sink.count()))),
                counting(sink("succeed", Sink.<Integer>count().flatMap(Sink::succeed))),
                row(
                                "Sink.fail",
                                s -> s.transduce(Sink.<Integer>count()
                                                .flatMap(_ -> Sink.<Integer, Integer>fail(new IOException())))
                                        .catchSome(IOException.class, _ -> Stream.of(0)))
                        .with(RECOVERING)
                        .vs(
                                REACTOR,
                                s -> s.count()
                                        .flatMap(_ -> Mono.error(new IOException()))
                                        .onErrorReturn(IOException.class, 0))
                        .vs(
                                RXJAVA,
                                s -> s.count()
                                        .flatMap(_ -> Single.error(new IOException()))
                                        .onErrorReturnItem(0)
                                        .toFlowable()));
    }

    private static List<Row> taking() {
        return List.of(
                collecting(sink("collectAll", Sink.collectAll())),
                collectingMany(sink("collectAllN", Sink.collectAllN(MANY))),
                sink("collectAllWhile", Sink.collectAllWhile(x -> x >= 0))
                        .vs(JDK, s -> Jdk.of(s.takeWhile(x -> x >= 0).toList()))
                        .vs(REACTOR, s -> s.takeWhile(x -> x >= 0).collectList())
                        .vs(RXJAVA, s -> s.takeWhile(x -> x >= 0).toList().toFlowable()),
                collectingMany(sink("take", Sink.take(MANY))),
                sink("drop", Sink.drop(MANY))
                        .vs(JDK, s -> Jdk.forEach(s.limit(MANY), _ -> {}))
                        .vs(REACTOR, s -> s.take(MANY).then())
                        .vs(RXJAVA, s -> s.take(MANY).ignoreElements().toFlowable()),
                draining(sink("drain", Sink.drain())),
                sink("head", Sink.head())
                        .vs(JDK, s -> Jdk.of(s.findFirst()))
                        .vs(REACTOR, Flux::next)
                        .vs(RXJAVA, s -> s.firstElement().toFlowable()),
                keepingLast(sink("last", Sink.last())));
    }

    private static List<Row> folds() {
        return List.of(
                counting(sink("count", Sink.count())),
                collectingWith(sink("sum", Sink.sum(x -> x)), SUM)
                        .vs(JDK, s -> Jdk.of(s.mapToLong(x -> x).sum())),
                folding(sink("fold", Sink.fold(0, Integer::sum))),
                sink("foldWhile", Sink.foldWhile(0, max -> max >= 0, Math::max))
                        .vs(
                                REACTOR,
                                s -> s.scan(0, Math::max)
                                        .takeUntil(max -> max < 0)
                                        .last())
                        .vs(
                                RXJAVA,
                                s -> s.scan(0, Math::max)
                                        .takeUntil((Integer max) -> max < 0)
                                        .last(0)
                                        .toFlowable())
                        .vs(JDK, s -> {
                            int[] max = {0};
                            boolean _ = s.allMatch(x -> {
                                max[0] = Math.max(max[0], x);
                                return max[0] >= 0;
                            });
                            return Jdk.of(max[0]);
                        })
                        .vs(PEKKO, s -> s.foldWhile(0, max -> max >= 0, Math::max)),
                sink("foldUntil", Sink.foldUntil(0, MANY, Integer::sum))
                        .vs(JDK, s -> Jdk.of(s.limit(MANY).reduce(0, Integer::sum)))
                        .vs(REACTOR, s -> s.take(MANY).reduce(0, Integer::sum))
                        .vs(RXJAVA, s -> s.take(MANY).reduce(0, Integer::sum).toFlowable()),
                sink("foldWeighted", Sink.foldWeighted(0, MANY, x -> x % 3, Integer::sum))
                        .vs(JDK, s -> {
                            long[] weight = {0};
                            return Jdk.of(s.takeWhile(x -> fits(weight, x)).reduce(0, Integer::sum));
                        })
                        .vs(
                                REACTOR,
                                s -> Mono.defer(() -> {
                                    long[] weight = {0};
                                    return s.takeWhile(x -> fits(weight, x)).reduce(0, Integer::sum);
                                }))
                        .vs(
                                RXJAVA,
                                s -> Flowable.defer(() -> {
                                    long[] weight = {0};
                                    return s.takeWhile(x -> fits(weight, x))
                                            .reduce(0, Integer::sum)
                                            .toFlowable();
                                })),
                visiting(sink("forEach", Sink.forEach(Objects::requireNonNull))),
                run("Sink.fromCollector", s -> s.run(Sink.fromCollector(Collectors.summingInt(x -> x))))
                        .vs(JDK, s -> Jdk.of(s.collect(Collectors.summingInt(x -> x))))
                        .vs(REACTOR, s -> s.collect(Collectors.summingInt(x -> x)))
                        .vs(
                                RXJAVA,
                                s -> s.collect(Collectors.summingInt(x -> x)).toFlowable()));
    }

    private static List<Row> combined() {
        return List.of(
                sink("map", Sink.<Integer>count().map(count -> count + 1))
                        .vs(JDK, s -> Jdk.of(s.count() + 1))
                        .vs(REACTOR, s -> s.count().map(count -> count + 1))
                        .vs(RXJAVA, s -> s.count().map(count -> count + 1).toFlowable()),
                collectingWith(
                                sink("mapInput", Sink.<Long>sum(x -> x).mapInput(Integer::longValue)),
                                Collectors.mapping(Integer::longValue, Collectors.summingLong(x -> x)))
                        .vs(
                                JDK,
                                s -> Jdk.of(s.map(Integer::longValue)
                                        .mapToLong(x -> x)
                                        .sum())),
                sink("flatMap", Sink.<Integer>head().flatMap(_ -> Sink.count()))
                        .vs(JDK, s -> Jdk.of(s.skip(1).count()))
                        .vs(REACTOR, s -> s.skip(1).count())
                        .vs(RXJAVA, s -> s.skip(1).count().toFlowable()),
                collectingWith(
                        sink("zip", Sink.<Integer>count().zip(Sink.sum(x -> x))),
                        Collectors.teeing(Collectors.counting(), SUM, Pair::new)));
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
