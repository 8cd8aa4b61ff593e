package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.LooseEnd;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Gatherers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LooseEndsTest {
    private static final Stream<Integer> NUMBERS = Stream.range(0, 5);
    private static final Boom FAILURE = new Boom("E");

    /// The places where a cut can be: on the caller's thread, on a fork, pulled, and inside another stream.
    static List<UnaryOperator<Stream<Integer>>> places() {
        return List.of(
                s -> s,
                s -> s.buffer(2).mapPar(2, x -> x),
                s -> s.groupedWithin(2, Duration.ofHours(1)).mapConcat(group -> group),
                s -> s.timeout(Duration.ofHours(1)),
                s -> NUMBERS.merge(s),
                s -> NUMBERS.interleave(s),
                s -> NUMBERS.flatMap(_ -> s),
                s -> NUMBERS.groupByKey(x -> x, (_, group) -> group.concat(s)),
                s -> s.toQueue(BufferStrategy.suspend(2)).flatMap(Stream::fromQueue),
                s -> s.onLooseEnd(_ -> {}));
    }

    @ParameterizedTest
    @MethodSource("places")
    void aStopAndAHandledFailureAreCutsAndAnEndIsNone(UnaryOperator<Stream<Integer>> place) {
        Stream<Integer> failing = NUMBERS.map(_ -> {
            throw FAILURE;
        });

        assertThat(looseEndsOf(place.apply(NUMBERS))).isEmpty();
        assertThat(looseEndsOf(place.apply(NUMBERS.take(2)))).containsExactly(LooseEnd.CUT_SHORT);
        assertThat(looseEndsOf(place.apply(failing.catchAll(_ -> Stream.empty()))))
                .containsExactly(LooseEnd.CUT_SHORT);
    }

    @ParameterizedTest
    @MethodSource("places")
    void aListenerCanRefuseASideSinkBeforeItOpens(UnaryOperator<Stream<Integer>> place) {
        AtomicBoolean opened = new AtomicBoolean();
        Sink<Integer, Long> sink = Sink.unwrapScoped(_ -> {
            opened.set(true);
            return Sink.count();
        });
        Stream<Integer> refusing = place.apply(NUMBERS.tapSink(sink)).onLooseEnd(end -> {
            if (end == LooseEnd.SIDE_SINK) {
                throw FAILURE;
            }
        });

        assertThatThrownBy(() -> refusing.throwing(Exception.class).runDrain()).isSameAs(FAILURE);
        assertThat(opened).isFalse();
    }

    @Test
    void whatHappensBeforeOrAfterTheStreamIsNoCutOfIt() {
        AtomicBoolean cut = new AtomicBoolean();

        NUMBERS.take(1)
                .concat(NUMBERS.onLooseEnd(_ -> cut.set(true)))
                .concat(NUMBERS.take(1))
                .runDrain();

        assertThat(cut).isFalse();
    }

    @Test
    void anActionThatThrowsFailsTheRunAndSkipsNoRelease() {
        AtomicBoolean released = new AtomicBoolean();
        Stream<Integer> stream = NUMBERS.ensuring(() -> released.set(true))
                .take(1)
                .onLooseEnd(_ -> {
                    throw FAILURE;
                });

        assertThatThrownBy(() -> stream.throwing(Exception.class).runDrain()).isSameAs(FAILURE);
        assertThat(released).isTrue();
    }

    private static Set<LooseEnd> looseEndsOf(Stream<?> stream) {
        Set<LooseEnd> heard = ConcurrentHashMap.newKeySet();
        stream.onLooseEnd(heard::add).runDrain();
        heard.remove(LooseEnd.OVERTAKING); // some of the places are merges
        return heard;
    }

    @Test
    void anOperatorThatReachesItsEndIsNotCutShort() {
        assertThat(looseEndsOf(NUMBERS.gather(Gatherers.windowFixed(2)).flatMap(_ -> NUMBERS.concat(NUMBERS))))
                .isEmpty();
        assertThat(looseEndsOf(NUMBERS.via(Pipeline.<Integer, Integer>of(() -> (x, out) -> out.emit(x)))))
                .isEmpty();
    }

    @Test
    void theInnerStreamsOfAConsumerAreNotUpstream() {
        Set<LooseEnd> heard = ConcurrentHashMap.newKeySet();
        Stream<Integer> inner =
                NUMBERS.tapSink(Sink.drain()).haltWhen(Stream.never()).buffer(2).take(1);

        NUMBERS.onLooseEnd(heard::add).flatMap(_ -> inner).runDrain();
        assertThat(heard).isEmpty();

        NUMBERS.concat(NUMBERS.take(1))
                .onLooseEnd(heard::add)
                .flatMap(_ -> inner)
                .runDrain();
        assertThat(heard).containsExactly(LooseEnd.CUT_SHORT);
    }

    @ParameterizedTest
    @MethodSource("places")
    void aHaltIsAnnounced(UnaryOperator<Stream<Integer>> place) {
        assertThat(looseEndsOf(place.apply(NUMBERS.haltAfter(Duration.ofHours(1)))))
                .containsExactly(LooseEnd.HALT);
    }

    @Test
    void overtakingIsAnnouncedExactlyWhereItCanHappen() {
        List<Stream<?>> unordered = List.of(
                NUMBERS.mapParUnordered(2, x -> x),
                NUMBERS.merge(NUMBERS),
                NUMBERS.flatMap(Stream::of, Concurrency.bounded(2)),
                NUMBERS.switchMap(Stream::of),
                NUMBERS.groupByKey(x -> x, (_, group) -> group),
                NUMBERS.flatMap(_ -> NUMBERS.merge(NUMBERS)).buffer(2));
        List<Stream<?>> ordered = List.of(
                NUMBERS.mapPar(2, x -> x),
                NUMBERS.mapParByKey(2, x -> x, x -> x),
                NUMBERS.drainFork(NUMBERS),
                NUMBERS.map(_ -> NUMBERS.merge(NUMBERS).runCount()));

        assertThat(unordered).allMatch(LooseEndsTest::announcesOvertaking);
        assertThat(ordered).noneMatch(LooseEndsTest::announcesOvertaking);
    }

    private static boolean announcesOvertaking(Stream<?> stream) {
        Set<LooseEnd> heard = ConcurrentHashMap.newKeySet();
        stream.onLooseEnd(heard::add).runDrain();
        return heard.contains(LooseEnd.OVERTAKING);
    }
}
