package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.Idioms.flatMapping;
import static dev.runnel.bench.sweep.Idioms.stateful;
import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.PekkoPeer.PEKKO;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.Row.MANY;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Pair;
import io.reactivex.rxjava3.core.Flowable;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.apache.pekko.stream.javadsl.Source;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// Operators that combine streams or neighbours, on the caller's thread.
final class CombiningRows {
    private CombiningRows() {}

    private static Pair<Integer, Optional<Integer>> withNext(List<Integer> window) {
        return new Pair<>(window.getFirst(), window.size() > 1 ? Optional.of(window.get(1)) : Optional.empty());
    }

    static List<Row> all() {
        return Stream.of(inTurn(), sideBySide()).mapConcat(rows -> rows).runCollect();
    }

    private static List<Row> inTurn() {
        return List.of(
                row("concat", s -> s.concat(Stream.of(1)))
                        .vs(REACTOR, s -> s.concatWith(Flux.just(1)))
                        .vs(RXJAVA, s -> s.concatWith(Flowable.just(1)))
                        .vs(JDK, s -> Jdk.concat(s, Jdk.of(1))),
                row("prepend", s -> s.prepend(List.of(1)))
                        .vs(REACTOR, s -> s.startWith(List.of(1)))
                        .vs(RXJAVA, s -> s.startWithIterable(List.of(1)))
                        .vs(JDK, s -> Jdk.concat(Jdk.of(1), s)),
                flatMapping(
                                row("flatMap", s -> s.flatMap(x -> Stream.range(x, x + 3))),
                                x -> Flux.range(x, 3),
                                x -> Flowable.range(x, 3))
                        .vs(JDK, s -> s.flatMap(x -> Jdk.range(x, x + 3))),
                row("flatten", s -> Stream.flatten(s.map(Stream::of)))
                        .vs(REACTOR, s -> Flux.concat(s.map(Flux::just)))
                        .vs(REACTOR, s -> Flux.merge(s.map(Flux::just)))
                        .vs(RXJAVA, s -> Flowable.concat(s.map(Flowable::just)))
                        .vs(RXJAVA, s -> Flowable.merge(s.map(Flowable::just)))
                        .vs(JDK, s -> s.map(Jdk::of).flatMap(inner -> inner)),
                flatMapping(
                                row("cross", s -> s.cross(Stream.of(1, 2))),
                                x -> Flux.just(1, 2).map(y -> new Pair<>(x, y)),
                                x -> Flowable.just(1, 2).map(y -> new Pair<>(x, y)))
                        .vs(JDK, s -> s.flatMap(x -> Jdk.of(1, 2).map(y -> new Pair<>(x, y)))));
    }

    private static List<Row> sideBySide() {
        return List.of(
                row("zip", s -> s.zip(Stream.range(0, MANY)))
                        .vs(REACTOR, s -> s.zipWith(Flux.range(0, MANY), Pair::new))
                        .vs(RXJAVA, s -> s.zipWith(Flowable.range(0, MANY), Pair::new))
                        .vs(JDK, s -> {
                            Iterator<Integer> other = Jdk.range(0, MANY).iterator();
                            return s.map(x -> new Pair<>(x, other.next()));
                        }),
                row("zipWith", s -> s.zipWith(Stream.range(0, MANY), Integer::sum))
                        .vs(REACTOR, s -> s.zipWith(Flux.range(0, MANY), Integer::sum))
                        .vs(RXJAVA, s -> s.zipWith(Flowable.range(0, MANY), Integer::sum))
                        .vs(JDK, s -> {
                            Iterator<Integer> other = Jdk.range(0, MANY).iterator();
                            return s.map(x -> x + other.next());
                        }),
                row("zipAll", s -> s.zipAll(Stream.of(1), 0, 0))
                        .vs(JDK, s -> Jdk.zipAll(s, Jdk.of(1)))
                        .vs(
                                PEKKO,
                                s -> s.zipAll(Source.single(1), 0, 0)
                                        .map(both -> new Pair<>(both.first(), both.second()))),
                stateful(row("zipWithIndex", Stream::zipWithIndex), () -> {
                            long[] index = {0};
                            return x -> new Pair<>(x, index[0]++);
                        })
                        .vs(REACTOR, s -> s.index((index, x) -> new Pair<>(x, index))),
                stateful(row("zipWithPrevious", Stream::zipWithPrevious), () -> new Idioms.Mapper<>() {
                    private Optional<Integer> previous = Optional.empty();

                    @Override
                    public Object apply(Integer x) {
                        var pair = new Pair<>(previous, x);
                        previous = Optional.of(x);
                        return pair;
                    }
                }),
                row("zipWithNext", Stream::zipWithNext)
                        .vs(REACTOR, s -> s.buffer(2, 1).map(CombiningRows::withNext))
                        .vs(RXJAVA, s -> s.buffer(2, 1).map(CombiningRows::withNext))
                        .vs(JDK, s -> s.gather(Jdk.withNext())),
                row("interleave", s -> s.interleave(Stream.range(0, 3)))
                        .vs(JDK, s -> Jdk.interleave(s, Jdk.range(0, 3)))
                        .vs(PEKKO, s -> s.interleave(Source.range(0, 2), 1)),
                row("mergeSorted", s -> s.mergeSorted(Stream.range(0, 3), Integer::compare))
                        .vs(REACTOR, s -> s.mergeComparingWith(Flux.range(0, 3), Integer::compare))
                        .vs(PEKKO, s -> s.mergeSorted(Source.range(0, 2), Integer::compare)),
                row("tapSink", s -> s.tapSink(Sink.count()))
                        .vs(
                                REACTOR,
                                s -> s.publish(all -> all.mergeWith(all.count().then(Mono.empty()))))
                        .vs(
                                RXJAVA,
                                s -> s.publish(all -> all.mergeWith(all.count().ignoreElement())))
                        .vs(PEKKO, s -> s.alsoTo(org.apache.pekko.stream.javadsl.Sink.count())));
    }
}
