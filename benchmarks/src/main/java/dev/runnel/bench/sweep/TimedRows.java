package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.MutinyPeer.MUTINY;
import static dev.runnel.bench.sweep.PekkoPeer.PEKKO;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.ReactorPeer.buffered;
import static dev.runnel.bench.sweep.ReactorPeer.forked;
import static dev.runnel.bench.sweep.Row.MANY;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RxJavaPeer.FOR_RXJAVA;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;
import static dev.runnel.bench.sweep.RxJavaPeer.buffered;
import static dev.runnel.bench.sweep.RxJavaPeer.forked;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.bench.library.MutinyTimers;
import dev.runnel.option.Schedule;
import io.reactivex.rxjava3.core.Flowable;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.pekko.stream.javadsl.Source;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// Operators that go by the clock or by a signal. The peers fork, or do not, as in [ConcurrentRows].
final class TimedRows {
    private static final Duration LONG = Duration.ofMinutes(10);
    private static final long MINUTES = LONG.toMinutes();

    private TimedRows() {}

    private static Row inHundreds(Row row) {
        return row.vs(REACTOR, s -> s.bufferTimeout(100, LONG))
                .vs(RXJAVA, s -> s.buffer(MINUTES, TimeUnit.MINUTES, 100).filter(group -> !group.isEmpty()))
                .vs(MUTINY, s -> s.group().intoLists().of(100, LONG))
                .vs(PEKKO, s -> s.groupedWithin(100, LONG));
    }

    private static List<Integer> add(List<Integer> group, Integer x) {
        group.add(x);
        return group;
    }

    static List<Row> all() {
        return Stream.of(pacing(), cuttingOff()).mapConcat(rows -> rows).runCollect();
    }

    private static List<Row> pacing() {
        return List.of(
                row("schedule", s -> s.schedule(Schedule.recurs(MANY)))
                        .vs(REACTOR, s -> s.delayUntil(_ -> Mono.empty()))
                        .vs(RXJAVA, s -> s.delay(_ -> Flowable.empty()))
                        .vs(MUTINY, s -> s.call(_ -> Uni.createFrom().voidItem())),
                // That is the highest rate that Pekko takes.
                row("throttle", s -> s.throttle(MANY, Duration.ofSeconds(1)))
                        .vs(PEKKO, s -> s.throttle(1_000_000_000, Duration.ofSeconds(1))),
                row("delay", s -> s.delay(Duration.ZERO))
                        .vs(REACTOR, s -> s.delaySequence(Duration.ZERO))
                        .vs(RXJAVA, s -> s.delay(0, TimeUnit.MINUTES)),
                inHundreds(row("groupedWithin", s -> s.groupedWithin(100, LONG))),
                row("groupedWeightedWithin", s -> s.groupedWeightedWithin(100, x -> x % 3, LONG))
                        .vs(PEKKO, s -> s.groupedWeightedWithin(100, x -> x % 3L, LONG)),
                // RxJava's groups have no bound, so its upstream never waits.
                row(
                                "aggregate",
                                s -> s.aggregate(Sink.collectAllN(100))
                                        .mapConcat(group -> group)
                                        .takeRight(1))
                        .vs(
                                RXJAVA,
                                s -> forked(s)
                                        .<List<Integer>>onBackpressureReduce(ArrayList::new, TimedRows::add)
                                        .observeOn(FOR_RXJAVA, false, 1)
                                        .concatMapIterable(group -> group, 1)
                                        .takeLast(1))
                        .vs(
                                PEKKO,
                                s -> s.batch(100, x -> add(new ArrayList<>(), x), TimedRows::add)
                                        .async()
                                        .mapConcat(group -> group)
                                        .reduce((_, later) -> later)),
                inHundreds(
                        row("aggregateWithin", s -> s.aggregateWithin(Sink.collectAllN(100), Schedule.spaced(LONG)))),
                row("debounce", s -> s.debounce(LONG))
                        .vs(REACTOR, s -> s.sampleTimeout(_ -> Mono.delay(LONG)))
                        .vs(RXJAVA, s -> s.debounce(MINUTES, TimeUnit.MINUTES)),
                row("sample", s -> s.sample(LONG))
                        .vs(REACTOR, s -> s.sample(LONG))
                        .vs(RXJAVA, s -> s.sample(MINUTES, TimeUnit.MINUTES, true)),
                row("keepAlive", s -> s.keepAlive(Duration.ofDays(1), 0))
                        .vs(PEKKO, s -> s.keepAlive(Duration.ofDays(1), () -> 0)));
    }

    private static List<Row> cuttingOff() {
        return List.of(
                row("timeout", s -> s.timeout(LONG))
                        .vs(PEKKO, s -> s.idleTimeout(LONG))
                        .vs(
                                MUTINY,
                                s -> s.ifNoItem()
                                        .after(LONG)
                                        .on(MutinyTimers.TIMERS)
                                        .fail())
                        .vs(REACTOR, s -> s.timeout(LONG))
                        .vs(RXJAVA, s -> s.timeout(MINUTES, TimeUnit.MINUTES)),
                row("timeoutFirst", s -> s.timeoutFirst(LONG))
                        .vs(REACTOR, s -> s.timeout(Mono.delay(LONG)))
                        .vs(
                                RXJAVA,
                                s -> s.ambWith(Flowable.timer(MINUTES, TimeUnit.MINUTES)
                                        .concatMap(_ -> Flowable.error(new TimeoutException()))))
                        .vs(PEKKO, s -> s.initialTimeout(LONG)),
                row("timeoutTo", s -> s.timeoutTo(LONG, Stream.of(1)))
                        .vs(
                                PEKKO,
                                s -> s.idleTimeout(LONG).onErrorResume(TimeoutException.class, _ -> Source.single(1)))
                        .vs(
                                MUTINY,
                                s -> s.ifNoItem()
                                        .after(LONG)
                                        .on(MutinyTimers.TIMERS)
                                        .recoverWithMulti(Multi.createFrom().item(1)))
                        .vs(REACTOR, s -> s.timeout(LONG, Flux.just(1)))
                        .vs(RXJAVA, s -> s.timeout(MINUTES, TimeUnit.MINUTES, Flowable.just(1))),
                row("haltWhen", s -> s.haltWhen(Stream.never()))
                        .vs(REACTOR, s -> s.takeUntilOther(Flux.never()))
                        .vs(RXJAVA, s -> s.takeUntil(Flowable.never())),
                row("interruptWhen", s -> s.interruptWhen(Stream.never()))
                        .vs(REACTOR, s -> buffered(s).takeUntilOther(Flux.never()))
                        .vs(RXJAVA, s -> buffered(s).takeUntil(Flowable.never())),
                row("haltAfter", s -> s.haltAfter(LONG))
                        .vs(REACTOR, s -> s.take(LONG))
                        .vs(RXJAVA, s -> s.take(MINUTES, TimeUnit.MINUTES)),
                row("interruptAfter", s -> s.interruptAfter(LONG))
                        .vs(REACTOR, s -> buffered(s).take(LONG))
                        .vs(RXJAVA, s -> buffered(s).take(MINUTES, TimeUnit.MINUTES))
                        .vs(PEKKO, s -> s.async().takeWithin(LONG)));
    }
}
