package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.Row.Trait.RECOVERING;
import static dev.runnel.bench.sweep.Row.row;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.Take;
import io.reactivex.rxjava3.core.Flowable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Gatherers;
import reactor.core.publisher.Flux;

/// Operators that stay on the caller's thread.
final class SequentialRows {
    private static final int MANY = Integer.MAX_VALUE;

    private SequentialRows() {}

    static List<Row> all() {
        return Stream.of(transforming(), slicing(), grouping(), combining(), endings())
                .mapConcat(rows -> rows)
                .runCollect();
    }

    private static List<Row> transforming() {
        return List.of(
                row("map", s -> s.map(x -> x + 1), s -> s.map(x -> x + 1), s -> s.map(x -> x + 1)),
                row(
                        "mapNotNull",
                        s -> s.mapNotNull(x -> x % 2 == 0 ? x : null),
                        s -> s.mapNotNull(x -> x % 2 == 0 ? x : null),
                        null),
                row("mapChunks", s -> s.mapChunks(chunk -> chunk)),
                row(
                        "mapConcat",
                        s -> s.mapConcat(x -> List.of(x, x)),
                        s -> s.concatMapIterable(x -> List.of(x, x)),
                        s -> s.concatMapIterable(x -> List.of(x, x))),
                row("mapAccum", s -> s.mapAccum(0, (sum, x) -> new Pair<>(sum + x, sum))),
                row("scan", s -> s.scan(0, Integer::sum), s -> s.scan(0, Integer::sum), s -> s.scan(0, Integer::sum)),
                row(
                        "tap",
                        s -> s.tap(Objects::requireNonNull),
                        s -> s.doOnNext(Objects::requireNonNull),
                        s -> s.doOnNext(Objects::requireNonNull)),
                row("intersperse", s -> s.intersperse(-1)),
                row(
                        "via",
                        s -> s.via(Pipeline.<Integer, Integer>of(() -> (x, out) -> out.emit(x + 1))),
                        s -> s.handle((x, out) -> out.next(x + 1)),
                        null),
                row("gather", s -> s.gather(Gatherers.scan(() -> 0, Integer::sum))),
                row(
                        "filter",
                        s -> s.filter(x -> x % 2 == 0),
                        s -> s.filter(x -> x % 2 == 0),
                        s -> s.filter(x -> x % 2 == 0)),
                row(
                        "filterMap",
                        s -> s.filterMap(x -> x % 2 == 0 ? Optional.of(x) : Optional.empty()),
                        null,
                        s -> s.mapOptional(x -> x % 2 == 0 ? Optional.of(x) : Optional.empty())),
                row("ofType", s -> s.ofType(Number.class), s -> s.ofType(Number.class), s -> s.ofType(Number.class)),
                row("changes", Stream::changes, Flux::distinctUntilChanged, Flowable::distinctUntilChanged),
                row(
                        "distinct",
                        s -> s.map(x -> x % 1000).distinct(),
                        s -> s.map(x -> x % 1000).distinct(),
                        s -> s.map(x -> x % 1000).distinct()),
                row(
                        "distinctBy",
                        s -> s.distinctBy(x -> x % 1000),
                        s -> s.distinct(x -> x % 1000),
                        s -> s.distinct(x -> x % 1000)),
                row("attempt", s -> s.attempt(x -> x + 1)),
                row("mapOrDivert", s -> s.mapOrDivert(x -> x + 1, ArithmeticException.class, (_, _) -> {})),
                row("named", s -> s.named("row")),
                row("toChannel", s -> Stream.fromChannel(s.toChannel())),
                row(
                        "fromChannel",
                        s -> Stream.<Integer>fromChannel(s.toChannel().mapOut(chunk -> chunk))));
    }

    private static List<Row> slicing() {
        return List.of(
                row("take", s -> s.take(MANY), s -> s.take(MANY), s -> s.take(MANY)),
                row(
                        "takeWhile",
                        s -> s.takeWhile(x -> x >= 0),
                        s -> s.takeWhile(x -> x >= 0),
                        s -> s.takeWhile(x -> x >= 0)),
                row(
                        "takeUntil",
                        s -> s.takeUntil(x -> x < 0),
                        s -> s.takeUntil(x -> x < 0),
                        s -> s.takeUntil((Integer x) -> x < 0)),
                row("takeRight", s -> s.takeRight(2), s -> s.takeLast(2), s -> s.takeLast(2)),
                row("drop", s -> s.drop(2), s -> s.skip(2), s -> s.skip(2)),
                row(
                        "dropWhile",
                        s -> s.dropWhile(x -> x < 2),
                        s -> s.skipWhile(x -> x < 2),
                        s -> s.skipWhile(x -> x < 2)),
                row("dropUntil", s -> s.dropUntil(x -> x >= 1), s -> s.skipUntil(x -> x >= 2), null),
                row("dropRight", s -> s.dropRight(2), s -> s.skipLast(2), s -> s.skipLast(2)));
    }

    private static List<Row> grouping() {
        return List.of(
                row("grouped", s -> s.grouped(100), s -> s.buffer(100), s -> s.buffer(100)),
                row("groupedWeighted", s -> s.groupedWeighted(100, x -> x % 3)),
                row(
                        "groupAdjacentBy",
                        s -> s.groupAdjacentBy(x -> x / 100).map(Pair::second),
                        s -> s.bufferUntilChanged(x -> x / 100),
                        null),
                row(
                        "sliding",
                        s -> s.sliding(3, 1).filter(window -> window.size() == 3),
                        s -> s.buffer(3, 1).filter(window -> window.size() == 3),
                        s -> s.buffer(3, 1).filter(window -> window.size() == 3)),
                row("split", s -> s.split(x -> x % 100 == 99), s -> s.bufferWhile(x -> x % 100 != 99), null),
                row("chunks", s -> s.chunks().mapConcat(chunk -> chunk)),
                row("rechunk", s -> s.rechunk(100)),
                row("transduce", s -> s.transduce(Sink.collectAllN(100))),
                row(
                        "peel",
                        s -> s.peel(Sink.head(), (_, rest) -> rest),
                        s -> s.switchOnFirst((_, all) -> all.skip(1)),
                        null));
    }

    private static List<Row> combining() {
        return List.of(
                row(
                        "concat",
                        s -> s.concat(Stream.of(1)),
                        s -> s.concatWith(Flux.just(1)),
                        s -> s.concatWith(Flowable.just(1))),
                row(
                        "prepend",
                        s -> s.prepend(List.of(1)),
                        s -> s.startWith(List.of(1)),
                        s -> s.startWithIterable(List.of(1))),
                row(
                        "flatMap",
                        s -> s.flatMap(x -> Stream.range(x, x + 3)),
                        s -> s.flatMap(x -> Flux.range(x, 3)),
                        s -> s.concatMap(x -> Flowable.range(x, 3))),
                row(
                        "flatten",
                        s -> Stream.flatten(s.map(Stream::of)),
                        s -> Flux.concat(s.map(Flux::just)),
                        s -> Flowable.concat(s.map(Flowable::just))),
                row("cross", s -> s.cross(Stream.of(1, 2))),
                row(
                        "zip",
                        s -> s.zip(Stream.range(0, MANY)),
                        s -> s.zipWith(Flux.range(0, MANY), Pair::new),
                        s -> s.zipWith(Flowable.range(0, MANY), Pair::new)),
                row(
                        "zipWith",
                        s -> s.zipWith(Stream.range(0, MANY), Integer::sum),
                        s -> s.zipWith(Flux.range(0, MANY), Integer::sum),
                        s -> s.zipWith(Flowable.range(0, MANY), Integer::sum)),
                row("zipAll", s -> s.zipAll(Stream.of(1), 0, 0)),
                row("zipWithIndex", Stream::zipWithIndex, s -> s.index((index, x) -> new Pair<>(x, index)), null),
                row("zipWithPrevious", Stream::zipWithPrevious),
                row("zipWithNext", Stream::zipWithNext),
                row("interleave", s -> s.interleave(Stream.range(0, 3))),
                row(
                        "mergeSorted",
                        s -> s.mergeSorted(Stream.range(0, 3), Integer::compare),
                        s -> s.mergeComparingWith(Flux.range(0, 3), Integer::compare),
                        null),
                row("tapSink", s -> s.tapSink(Sink.count())));
    }

    private static List<Row> endings() {
        return List.of(
                row("ensuring", s -> s.ensuring(() -> {}), s -> s.doFinally(_ -> {}), s -> s.doFinally(() -> {})),
                row("onExit", s -> s.onExit(_ -> {}), s -> s.doFinally(_ -> {}), null),
                row("onStart", s -> s.onStart(() -> {}), s -> s.doFirst(() -> {}), s -> s.doOnSubscribe(_ -> {})),
                row("onLooseEnd", s -> s.onLooseEnd(_ -> {})),
                row("onDone", s -> s.onDone(() -> {}), s -> s.doOnComplete(() -> {}), s -> s.doOnComplete(() -> {})),
                row(
                        "orElseIfEmpty",
                        s -> s.orElseIfEmpty(Stream.of(1)),
                        s -> s.switchIfEmpty(Flux.just(1)),
                        s -> s.switchIfEmpty(Flowable.just(1))),
                row(
                        "forever",
                        s -> s.zipWith(Stream.range(0, 3).forever(), Integer::sum),
                        s -> s.zipWith(Flux.range(0, 3).repeat(), Integer::sum),
                        s -> s.zipWith(Flowable.range(0, 3).repeat(), Integer::sum)),
                row("repeat", s -> s.repeat(Schedule.recurs(1)), s -> s.repeat(1), s -> s.repeat(2)),
                row("retry", s -> s.retry(Schedule.recurs(1)), s -> s.retry(1), s -> s.retry(1)),
                row(
                                "catchAll",
                                s -> s.catchAll(_ -> Stream.of(1)),
                                s -> s.onErrorResume(_ -> Flux.just(1)),
                                s -> s.onErrorResumeNext(_ -> Flowable.just(1)))
                        .with(RECOVERING),
                row(
                        "catchSome",
                        s -> s.catchSome(IOException.class, _ -> Stream.of(1)),
                        s -> s.onErrorResume(IOException.class, _ -> Flux.just(1)),
                        null),
                row("mapError", s -> s.mapError(e -> e), s -> s.onErrorMap(e -> e), null),
                row("tapError", s -> s.tapError(_ -> {}), s -> s.doOnError(_ -> {}), s -> s.doOnError(_ -> {})),
                row(
                        "materialize",
                        s -> Stream.flattenTake(s.materialize()),
                        s -> s.materialize().dematerialize(),
                        s -> s.materialize().dematerialize(signal -> signal)),
                row("flattenTake", s -> Stream.flattenTake(s.map(x -> new Take.Elements<>(Chunk.of(x))))),
                row("stoppable", Stream::stoppable),
                row("stopWith", s -> s.stopWith(() -> {})),
                row("schedule", s -> s.schedule(Schedule.recurs(MANY))),
                row("throttle", s -> s.throttle(MANY, Duration.ofSeconds(1))));
    }
}
