package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CutShortTest {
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
                s -> s.onCutShort(() -> {}));
    }

    @ParameterizedTest
    @MethodSource("places")
    void aStopAndAHandledFailureAreCutsAndAnEndIsNone(UnaryOperator<Stream<Integer>> place) {
        Stream<Integer> failing = NUMBERS.map(_ -> {
            throw FAILURE;
        });

        assertThat(isCut(place.apply(NUMBERS))).isFalse();
        assertThat(isCut(place.apply(NUMBERS.take(2)))).isTrue();
        assertThat(isCut(place.apply(failing.catchAll(_ -> Stream.empty())))).isTrue();
    }

    @Test
    void whatHappensBeforeOrAfterTheStreamIsNoCutOfIt() {
        AtomicBoolean cut = new AtomicBoolean();

        NUMBERS.take(1)
                .concat(NUMBERS.onCutShort(() -> cut.set(true)))
                .concat(NUMBERS.take(1))
                .runDrain();

        assertThat(cut).isFalse();
    }

    @Test
    void anActionThatThrowsFailsTheRunAndSkipsNoRelease() {
        AtomicBoolean released = new AtomicBoolean();
        Stream<Integer> stream = NUMBERS.ensuring(() -> released.set(true))
                .take(1)
                .onCutShort(() -> {
                    throw FAILURE;
                });

        assertThatThrownBy(() -> stream.throwing(Exception.class).runDrain()).isSameAs(FAILURE);
        assertThat(released).isTrue();
    }

    private static boolean isCut(Stream<?> stream) {
        AtomicBoolean cut = new AtomicBoolean();
        stream.onCutShort(() -> cut.set(true)).runDrain();
        return cut.get();
    }
}
