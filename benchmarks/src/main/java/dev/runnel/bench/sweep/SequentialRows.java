package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.Idioms.stateful;
import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.MutinyPeer.MUTINY;
import static dev.runnel.bench.sweep.PekkoPeer.PEKKO;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.Row.MANY;
import static dev.runnel.bench.sweep.Row.Trait.PEERLESS;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Pair;
import io.reactivex.rxjava3.core.Flowable;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Flux;

/// Operators that transform, skip or stop, on the caller's thread.
final class SequentialRows {
    private SequentialRows() {}

    private static Optional<Integer> ifEven(int x) {
        return x % 2 == 0 ? Optional.of(x) : Optional.empty();
    }

    private static Exit<Integer> attempt(int x) {
        try {
            return new Exit.Success<>(x + 1);
        } catch (RuntimeException e) {
            return new Exit.Failure<>(e);
        }
    }

    private static Optional<Integer> unlessDiverted(int x) {
        try {
            return Optional.of(x + 1);
        } catch (ArithmeticException _) {
            return Optional.empty();
        }
    }

    static List<Row> all() {
        return Stream.of(transforming(), filtering(), slicing())
                .mapConcat(rows -> rows)
                .runCollect();
    }

    private static List<Row> transforming() {
        return List.of(
                row("map", s -> s.map(x -> x + 1))
                        .vs(REACTOR, s -> s.map(x -> x + 1))
                        .vs(RXJAVA, s -> s.map(x -> x + 1))
                        .vs(JDK, s -> s.map(x -> x + 1))
                        .vs(MUTINY, s -> s.map(x -> x + 1)),
                row("mapNotNull", s -> s.mapNotNull(x -> x % 2 == 0 ? x : null))
                        .vs(REACTOR, s -> s.mapNotNull(x -> x % 2 == 0 ? x : null))
                        .vs(RXJAVA, s -> s.mapOptional(x -> Optional.ofNullable(x % 2 == 0 ? x : null)))
                        .vs(
                                JDK,
                                s -> s.<@Nullable Integer>map(x -> x % 2 == 0 ? x : null)
                                        .filter(Objects::nonNull)),
                // No peer's elements travel in chunks.
                row("mapChunks", s -> s.mapChunks(chunk -> chunk)).with(PEERLESS),
                row("mapConcat", s -> s.mapConcat(x -> List.of(x, x)))
                        .vs(REACTOR, s -> s.concatMapIterable(x -> List.of(x, x)))
                        .vs(RXJAVA, s -> s.concatMapIterable(x -> List.of(x, x)))
                        .vs(JDK, s -> s.mapMulti((x, out) -> List.of(x, x).forEach(out))),
                stateful(row("mapAccum", s -> s.mapAccum(0, (sum, x) -> new Pair<>(sum + x, sum))), () -> {
                            int[] sum = {0};
                            return x -> {
                                int before = sum[0];
                                sum[0] += x;
                                return before;
                            };
                        })
                        .vs(
                                PEKKO,
                                s -> s.statefulMap(
                                        () -> 0,
                                        (sum, x) -> org.apache.pekko.japi.Pair.create(sum + x, sum),
                                        _ -> Optional.empty())),
                row("scan", s -> s.scan(0, Integer::sum))
                        .vs(REACTOR, s -> s.scan(0, Integer::sum))
                        .vs(RXJAVA, s -> s.scan(0, Integer::sum))
                        .vs(JDK, s -> Jdk.concat(Jdk.of(0), s.gather(Gatherers.scan(() -> 0, Integer::sum))))
                        .vs(MUTINY, s -> s.onItem().scan(() -> 0, Integer::sum)),
                row("tap", s -> s.tap(Objects::requireNonNull))
                        .vs(REACTOR, s -> s.doOnNext(Objects::requireNonNull))
                        .vs(RXJAVA, s -> s.doOnNext(Objects::requireNonNull))
                        .vs(JDK, s -> s.peek(Objects::requireNonNull))
                        .vs(MUTINY, s -> s.invoke(x -> Objects.requireNonNull(x))),
                row("intersperse", s -> s.intersperse(-1))
                        .vs(
                                REACTOR,
                                s -> s.concatMapIterable(x -> List.of(-1, x)).skip(1))
                        .vs(
                                RXJAVA,
                                s -> s.concatMapIterable(x -> List.of(-1, x)).skip(1))
                        .vs(
                                JDK,
                                s -> s.mapMulti((x, out) -> {
                                            out.accept(-1);
                                            out.accept(x);
                                        })
                                        .skip(1))
                        .vs(PEKKO, s -> s.intersperse(-1)),
                row("via", s -> s.via(Pipeline.<Integer, Integer>of(() -> (x, out) -> out.emit(x + 1))))
                        .vs(REACTOR, s -> s.handle((x, out) -> out.next(x + 1)))
                        .vs(JDK, s -> s.mapMulti((x, out) -> out.accept(x + 1))),
                // Mutiny's gatherers are of a type of its own, and its `scan` repeats the last state.
                row("gather", s -> s.gather(Gatherers.scan(() -> 0, Integer::sum)))
                        .vs(JDK, s -> s.gather(Gatherers.scan(() -> 0, Integer::sum))),
                row("attempt", s -> s.attempt(x -> x + 1))
                        .vs(REACTOR, s -> s.map(SequentialRows::attempt))
                        .vs(RXJAVA, s -> s.map(SequentialRows::attempt))
                        .vs(JDK, s -> s.map(SequentialRows::attempt)),
                row("mapOrDivert", s -> s.mapOrDivert(x -> x + 1, ArithmeticException.class, (_, _) -> {}))
                        .vs(REACTOR, s -> s.map(x -> x + 1).onErrorContinue(ArithmeticException.class, (_, _) -> {}))
                        .vs(RXJAVA, s -> s.mapOptional(SequentialRows::unlessDiverted))
                        .vs(JDK, s -> s.mapMulti((x, out) -> unlessDiverted(x).ifPresent(out))),
                row("named", s -> s.named("row"))
                        .vs(REACTOR, s -> s.name("row"))
                        .vs(PEKKO, s -> s.named("row")),
                // Nor is any peer's stream a view of a channel.
                row("toChannel", s -> Stream.fromChannel(s.toChannel())).with(PEERLESS),
                row(
                                "fromChannel",
                                s -> Stream.<Integer>fromChannel(s.toChannel().mapOut(chunk -> chunk)))
                        .with(PEERLESS));
    }

    private static List<Row> filtering() {
        return List.of(
                row("filter", s -> s.filter(x -> x % 2 == 0))
                        .vs(REACTOR, s -> s.filter(x -> x % 2 == 0))
                        .vs(RXJAVA, s -> s.filter(x -> x % 2 == 0))
                        .vs(JDK, s -> s.filter(x -> x % 2 == 0))
                        .vs(MUTINY, s -> s.filter(x -> x % 2 == 0)),
                row("filterMap", s -> s.filterMap(x -> x % 2 == 0 ? Optional.of(x) : Optional.empty()))
                        .vs(REACTOR, s -> s.handle((x, out) -> ifEven(x).ifPresent(out::next)))
                        .vs(RXJAVA, s -> s.mapOptional(SequentialRows::ifEven))
                        .vs(JDK, s -> s.mapMulti((x, out) -> ifEven(x).ifPresent(out))),
                row("ofType", s -> s.ofType(Number.class))
                        .vs(REACTOR, s -> s.ofType(Number.class))
                        .vs(RXJAVA, s -> s.ofType(Number.class))
                        .vs(JDK, s -> s.filter(Number.class::isInstance).map(Number.class::cast)),
                row("changes", Stream::changes)
                        .vs(REACTOR, Flux::distinctUntilChanged)
                        .vs(RXJAVA, Flowable::distinctUntilChanged)
                        .vs(MUTINY, s -> s.skip().repetitions()),
                row("distinct", s -> s.map(x -> x % 1000).distinct())
                        .vs(REACTOR, s -> s.map(x -> x % 1000).distinct())
                        .vs(RXJAVA, s -> s.map(x -> x % 1000).distinct())
                        .vs(JDK, s -> s.map(x -> x % 1000).distinct())
                        .vs(MUTINY, s -> s.map(x -> x % 1000).select().distinct()),
                row("distinctBy", s -> s.distinctBy(x -> x % 1000))
                        .vs(REACTOR, s -> s.distinct(x -> x % 1000))
                        .vs(RXJAVA, s -> s.distinct(x -> x % 1000))
                        .vs(JDK, s -> {
                            Set<Integer> seen = new HashSet<>();
                            return s.filter(x -> seen.add(x % 1000));
                        })
                        .vs(MUTINY, s -> s.select().distinct(x -> x % 1000)));
    }

    private static List<Row> slicing() {
        return List.of(
                row("take", s -> s.take(MANY))
                        .vs(REACTOR, s -> s.take(MANY))
                        .vs(RXJAVA, s -> s.take(MANY))
                        .vs(JDK, s -> s.limit(MANY)),
                row("takeWhile", s -> s.takeWhile(x -> x >= 0))
                        .vs(REACTOR, s -> s.takeWhile(x -> x >= 0))
                        .vs(RXJAVA, s -> s.takeWhile(x -> x >= 0))
                        .vs(JDK, s -> s.takeWhile(x -> x >= 0))
                        .vs(MUTINY, s -> s.select().first(x -> x >= 0)),
                row("takeUntil", s -> s.takeUntil(x -> x < 0))
                        .vs(REACTOR, s -> s.takeUntil(x -> x < 0))
                        .vs(RXJAVA, s -> s.takeUntil((Integer x) -> x < 0)),
                row("takeRight", s -> s.takeRight(2))
                        .vs(REACTOR, s -> s.takeLast(2))
                        .vs(RXJAVA, s -> s.takeLast(2))
                        .vs(MUTINY, s -> s.select().last(2)),
                row("drop", s -> s.drop(2))
                        .vs(REACTOR, s -> s.skip(2))
                        .vs(RXJAVA, s -> s.skip(2))
                        .vs(JDK, s -> s.skip(2)),
                row("dropWhile", s -> s.dropWhile(x -> x < 2))
                        .vs(REACTOR, s -> s.skipWhile(x -> x < 2))
                        .vs(RXJAVA, s -> s.skipWhile(x -> x < 2))
                        .vs(JDK, s -> s.dropWhile(x -> x < 2)),
                row("dropUntil", s -> s.dropUntil(x -> x >= 1))
                        .vs(REACTOR, s -> s.skipUntil(x -> x >= 2))
                        .vs(RXJAVA, s -> s.skipWhile(x -> x < 1).skip(1))
                        .vs(JDK, s -> s.dropWhile(x -> x < 1).skip(1)),
                row("dropRight", s -> s.dropRight(2))
                        .vs(REACTOR, s -> s.skipLast(2))
                        .vs(RXJAVA, s -> s.skipLast(2))
                        .vs(MUTINY, s -> s.skip().last(2)));
    }
}
