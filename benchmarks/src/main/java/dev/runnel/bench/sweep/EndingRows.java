package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.MutinyPeer.MUTINY;
import static dev.runnel.bench.sweep.PekkoPeer.PEKKO;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.Row.Trait.PEERLESS;
import static dev.runnel.bench.sweep.Row.Trait.RECOVERING;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Take;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Notification;
import io.reactivex.rxjava3.processors.PublishProcessor;
import io.smallrye.mutiny.Multi;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import org.apache.pekko.stream.KillSwitches;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Signal;
import reactor.core.publisher.Sinks;

/// Operators about how a stream starts, ends or fails, on the caller's thread.
final class EndingRows {
    private EndingRows() {}

    static List<Row> all() {
        return Stream.of(endings(), failures()).mapConcat(rows -> rows).runCollect();
    }

    private static List<Row> endings() {
        return List.of(
                row("ensuring", s -> s.ensuring(() -> {}))
                        .vs(REACTOR, s -> s.doFinally(_ -> {}))
                        .vs(RXJAVA, s -> s.doFinally(() -> {}))
                        .vs(JDK, s -> s.onClose(() -> {})),
                row("onExit", s -> s.onExit(_ -> {}))
                        .vs(REACTOR, s -> s.doFinally(_ -> {}))
                        .vs(
                                RXJAVA,
                                s -> s.doOnComplete(() -> {}).doOnError(_ -> {}).doOnCancel(() -> {}))
                        .vs(MUTINY, s -> s.onTermination().invoke((_, _) -> {})),
                row("onStart", s -> s.onStart(() -> {}))
                        .vs(REACTOR, s -> s.doFirst(() -> {}))
                        .vs(RXJAVA, s -> s.doOnSubscribe(_ -> {})),
                row("onLooseEnd", s -> s.onLooseEnd(_ -> {}))
                        .vs(REACTOR, s -> s.doOnCancel(() -> {}).doOnError(_ -> {}))
                        .vs(RXJAVA, s -> s.doOnCancel(() -> {}).doOnError(_ -> {}))
                        .vs(MUTINY, s -> s.onTermination().invoke((_, _) -> {})),
                row("onDone", s -> s.onDone(() -> {}))
                        .vs(REACTOR, s -> s.doOnComplete(() -> {}))
                        .vs(RXJAVA, s -> s.doOnComplete(() -> {}))
                        .vs(MUTINY, s -> s.onCompletion().invoke(() -> {})),
                row("orElseIfEmpty", s -> s.orElseIfEmpty(Stream.of(1)))
                        .vs(REACTOR, s -> s.switchIfEmpty(Flux.just(1)))
                        .vs(RXJAVA, s -> s.switchIfEmpty(Flowable.just(1))),
                row("forever", s -> s.zipWith(Stream.range(0, 3).forever(), Integer::sum))
                        .vs(REACTOR, s -> s.zipWith(Flux.range(0, 3).repeat(), Integer::sum))
                        .vs(RXJAVA, s -> s.zipWith(Flowable.range(0, 3).repeat(), Integer::sum))
                        .vs(JDK, s -> {
                            Iterator<Integer> other = java.util.stream.Stream.generate(() -> Jdk.range(0, 3))
                                    .flatMap(round -> round)
                                    .iterator();
                            return s.map(x -> x + other.next());
                        }),
                row("repeat", s -> s.repeat(Schedule.recurs(1)))
                        .vs(REACTOR, s -> s.repeat(1))
                        .vs(RXJAVA, s -> s.repeat(2)),
                row("stoppable", Stream::stoppable)
                        .vs(REACTOR, s -> s.takeUntilOther(Sinks.empty().asMono()))
                        .vs(RXJAVA, s -> s.takeUntil(PublishProcessor.create()))
                        .vs(PEKKO, s -> s.via(KillSwitches.single())),
                // No peer has a graceful stop of a whole run, to be turned into something else.
                row("stopWith", s -> s.stopWith(() -> {})).with(PEERLESS));
    }

    private static List<Row> failures() {
        return List.of(
                row("retry", s -> s.retry(Schedule.recurs(1)))
                        .vs(REACTOR, s -> s.retry(1))
                        .vs(RXJAVA, s -> s.retry(1)),
                row("catchAll", s -> s.catchAll(_ -> Stream.of(1)))
                        .with(RECOVERING)
                        .vs(REACTOR, s -> s.onErrorResume(_ -> Flux.just(1)))
                        .vs(RXJAVA, s -> s.onErrorResumeNext(_ -> Flowable.just(1))),
                row("catchSome", s -> s.catchSome(IOException.class, _ -> Stream.of(1)))
                        .vs(REACTOR, s -> s.onErrorResume(IOException.class, _ -> Flux.just(1)))
                        .vs(
                                RXJAVA,
                                s -> s.onErrorResumeNext(
                                        e -> e instanceof IOException ? Flowable.just(1) : Flowable.error(e)))
                        .vs(
                                MUTINY,
                                s -> s.onFailure(IOException.class)
                                        .recoverWithMulti(
                                                _ -> Multi.createFrom().item(1))),
                row("mapError", s -> s.mapError(e -> e))
                        .vs(REACTOR, s -> s.onErrorMap(e -> e))
                        .vs(RXJAVA, s -> s.onErrorResumeNext(e -> Flowable.error(e)))
                        .vs(MUTINY, s -> s.onFailure().transform(e -> e)),
                row("tapError", s -> s.tapError(_ -> {}))
                        .vs(REACTOR, s -> s.doOnError(_ -> {}))
                        .vs(RXJAVA, s -> s.doOnError(_ -> {}))
                        .vs(MUTINY, s -> s.onFailure().invoke(_ -> {})),
                row("materialize", s -> Stream.flattenTake(s.materialize()))
                        .vs(REACTOR, s -> s.materialize().dematerialize())
                        .vs(RXJAVA, s -> s.materialize().dematerialize(signal -> signal)),
                row("flattenTake", s -> Stream.flattenTake(s.map(x -> new Take.Elements<>(Chunk.of(x)))))
                        .vs(REACTOR, s -> s.map(Signal::next).dematerialize())
                        .vs(RXJAVA, s -> s.map(Notification::createOnNext).dematerialize(signal -> signal)));
    }
}
