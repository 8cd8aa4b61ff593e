package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Channel;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/// The edges of combined sinks. [LoopEquivalenceTest] covers their compositions.
class SinkCombinationTest extends Logged {
    private final Stream<Integer> digits = Stream.of(1, 2, 3, 4);

    /// Reads two chunks, and leaves over both in the order read.
    private static <A> Sink<A, String> peekTwo() {
        return Sink.fromChannel(Channel.of((in, out) -> {
            List.of(in.read(), in.read()).forEach(out::write);
            return "peeked";
        }));
    }

    private Chunk<Integer> restAfter(Sink<Integer, ?> sink) {
        return digits.map(x -> x).run(sink.flatMap(_ -> Sink.<Integer>collectAll()));
    }

    @Test
    void leftoversComeFirstAndInOrder() {
        assertThat(restAfter(peekTwo())).containsExactly(1, 2, 3, 4);
        assertThat(restAfter(Sink.fromChannel(Channel.write(Chunk.of(8, 9))))).containsExactly(8, 9, 1, 2, 3, 4);
    }

    @Test
    void zipLeavesWhatNeitherConsumed() {
        assertThat(restAfter(Sink.<Integer>take(1).zip(Sink.take(3)))).containsExactly(4);
        assertThat(restAfter(Sink.<Integer>take(1).zip(peekTwo()))).containsExactly(2, 3, 4);
        assertThat(restAfter(SinkCombinationTest.<Integer>peekTwo().zip(Sink.take(1))))
                .containsExactly(2, 3, 4);
        assertThat(restAfter(SinkCombinationTest.<Integer>peekTwo().zip(peekTwo())))
                .containsExactly(1, 2, 3, 4);
    }

    @Test
    void zipGivesTwoResultsInOnePass() {
        assertThat(digits.tap(this::log).run(Sink.<Integer>sum(x -> x).zip(Sink.count())))
                .isEqualTo(new Pair<>(10L, 4L));
        assertLog("1 2 3 4");
    }

    @Test
    void mapInputGivesBackTheOriginalOfAnUntouchedLeftover() {
        assertThat(restAfter(
                        Sink.<String>collectAllWhile(text -> !text.equals("#3")).mapInput(x -> "#" + x)))
                .containsExactly(3, 4);
    }

    @Test
    void aLeftoverThatMapInputCannotGiveBackFailsOnlyItsReader() {
        Sink<Integer, String> lossy = SinkCombinationTest.<String>peekTwo().mapInput(x -> "#" + x);
        assertThat(digits.run(lossy)).isEqualTo("peeked");
        assertThat(digits.<String>run(lossy.flatMap(Sink::succeed))).isEqualTo("peeked");
        assertThatIllegalStateException().isThrownBy(() -> restAfter(lossy)).withMessageContaining("mapInput");
        assertThatIllegalStateException()
                .isThrownBy(() -> restAfter(lossy.zip(Sink.take(0))))
                .withMessageContaining("mapInput");
        assertThatIllegalStateException()
                .isThrownBy(() -> restAfter(lossy.flatMap(Sink::succeed)))
                .withMessageContaining("mapInput");
        assertThatIllegalStateException()
                .isThrownBy(() -> digits.toChannel().pipeTo(lossy.toChannel()).runCollect())
                .withMessageContaining("mapInput");
    }

    @Test
    void transduceRefusesASinkThatCannotAdvance() {
        for (Sink<Integer, ?> stuck :
                List.<Sink<Integer, ?>>of(Sink.succeed(0), Sink.collectAllWhile(_ -> false), peekTwo())) {
            assertThatIllegalStateException()
                    .isThrownBy(digits.rechunk(1).transduce(stuck)::runDrain)
                    .withMessageContaining("transduce");
        }
    }

    @Test
    void theRestOfPeelIsReadOnceAndOnlyWhileItsStreamRuns() {
        assertThatIllegalStateException()
                .isThrownBy(digits.peel(Sink.head(), (_, rest) -> rest.take(1).concat(rest))::runDrain)
                .withMessageContaining("can be read only once");
        assertRuns(inRes("r", 1, 2).peel(Sink.head(), (_, _) -> Stream.of(0)), "+r 0 -r");
        assertRuns(digits.peel(Sink.head(), (_, rest) -> Stream.of(rest.runCollect())), "[2, 3, 4]");
        Stream<Integer> leaked = digits.map(x -> x)
                .peel(Sink.head(), (_, rest) -> Stream.of(rest))
                .runHead()
                .orElseThrow();
        assertThatIllegalStateException().isThrownBy(leaked::runDrain);
    }

    @Test
    void aSinkThatRecursesOverItsInputNeedsNoStack() {
        assertThat(Stream.range(0, 100_000).run(countFrom(0))).isEqualTo(100_000);
    }

    private static Sink<Object, Integer> countFrom(int count) {
        return Sink.head().flatMap(head -> head.isEmpty() ? Sink.succeed(count) : countFrom(count + 1));
    }

    @Test
    void aCollectorGetsANewContainerInEachRun() {
        Sink<Object, String> joined = Sink.fromCollector(Collectors.mapping(String::valueOf, Collectors.joining("+")));
        assertRuns(
                digits.transduce(Sink.take(2))
                        .map(pair -> Stream.fromIterable(pair).run(joined)),
                "1+2 3+4");
    }

    @Test
    void theCallbacksOfACombinationMayThrow() {
        List<Sink<Object, ?>> sinks = List.of(
                Sink.head().map(_ -> raise(e)),
                Sink.head().flatMap(_ -> raise(e)),
                Sink.head().mapInput(_ -> raise(e)),
                Sink.unwrapScoped(_ -> raise(e)),
                Sink.of(() -> raise(e)));
        sinks.forEach(sink ->
                assertThatThrownBy(() -> digits.throwing(Boom.class).run(sink)).isSameAs(e));
    }

    @Test
    void sumsAndWeightsDoNotOverflow() {
        Stream<Long> huge = Stream.of(Long.MAX_VALUE, Long.MAX_VALUE);
        assertThatThrownBy(() -> huge.run(Sink.sum(x -> x))).isInstanceOf(ArithmeticException.class);
        assertRuns(huge.groupedWeighted(Long.MAX_VALUE, x -> x).map(List::size), "1 1");
        assertThatIllegalArgumentException().isThrownBy(huge.groupedWeighted(1, _ -> -1)::runDrain);
        assertThatIllegalArgumentException().isThrownBy(() -> huge.run(Sink.foldWeighted(0L, 1, _ -> -1, Long::sum)));
    }
}
