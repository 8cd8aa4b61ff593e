package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.ThrowingRuns;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;

/// Law 3: a run is its elements and then exactly one ending.
class FailureTest extends Logged {
    private final Stream<Integer> failing = Stream.of(1, 2, 3).concat(Stream.fail(e));

    @Test
    void elementsBeforeAThrowInTheSameChunkArrive() {
        assertFails(Stream.of(1, 2, 3).map(x -> x == 3 ? raise(e) : x), "1 2", e);
    }

    @Test
    void whatIsHeldIsHandedOverBeforeAFailure() {
        assertFails(Stream.range(0, 7).concat(Stream.fail(e)).grouped(5), "[0, 1, 2, 3, 4] [5, 6]", e);
        assertFails(failing.sliding(2, 2), "[1, 2] [3]", e);
        assertFails(failing.groupAdjacentBy(x -> x / 2).map(group -> group.second()), "[1] [2, 3]", e);
        assertFails(failing.rechunk(5), "1 2 3", e);
        assertThat(failing.grouped(5).runHead()).contains(Chunk.of(1, 2, 3));
    }

    @Test
    void nothingClaimsThatAFailedInputWasComplete() {
        assertFails(failing.split(x -> x == 2), "[1]", e);
        assertFails(failing.zipWithNext().map(pair -> pair.first()), "1 2", e);
        assertFails(failing.takeRight(1), "", e);
        assertFails(failing.dropRight(1), "1 2", e);
        assertFails(failing.transduce(Sink.collectAllN(2)), "[1, 2]", e);
    }

    @Test
    void transduceAndSplitInventNoGroup() {
        assertRuns(Stream.of(1, 2).transduce(Sink.collectAllN(2)), "[1, 2]");
        assertRuns(Stream.empty().transduce(Sink.collectAllN(2)), "");
        assertRuns(Stream.of(0, 1, 0, 0, 2).split(x -> x == 0), "[] [1] [] [2]");
    }

    @Test
    void elementsDoNotResetTheScheduleOfRetry() {
        assertFails(Stream.of(1).concat(Stream.fail(e)).retry(Schedule.recurs(1)), "1 1", e);
    }

    @Test
    void aHandlerSeesNoFailureFromDownstream() {
        Stream<Integer> guarded = Stream.of(1, 2)
                .catchAll(_ -> Stream.of(9))
                .retry(Schedule.recurs(1))
                .tapError(this::log);
        assertFails(guarded.map(_ -> raise(e)), "", e);
        assertFails(guarded.flatMap(_ -> failing), "1 2 3", e);
        assertFails(guarded.zipWith(Stream.fail(e), (x, _) -> x), "", e);
    }

    @Test
    void materializeMakesTheEndingAValue() {
        Take<Integer> elements = new Take.Elements<>(Chunk.of(1, 2, 3));
        assertThat(failing.materialize().runCollect()).containsExactly(elements, new Take.Failure<>(e));
        assertThat(Stream.of(1, 2, 3).materialize().runCollect()).containsExactly(elements, new Take.End<>());
        assertRuns(Stream.flattenTake(Stream.of(elements, new Take.End<>(), elements)), "1 2 3");
    }

    @Test
    void runWrapsACheckedFailureOnceAndNoOther() {
        List<ThrowingConsumer<Stream<Integer>>> runs = List.of(
                Stream::runCollect,
                Stream::runCount,
                Stream::runDrain,
                Stream::runHead,
                Stream::runLast,
                s -> s.runForEach(this::log),
                s -> s.runFold(0, Integer::sum),
                s -> s.run(Sink.count()),
                s -> s.iterator().hasNext(),
                s -> s.toJavaStream().toList(),
                s -> s.toChannel().runDrain(),
                s -> s.throwing(IOException.class).runDrain());
        for (ThrowingConsumer<Stream<Integer>> run : runs) {
            assertThatThrownBy(() -> run.accept(Stream.fail(e)))
                    .isInstanceOf(StreamException.class)
                    .cause()
                    .isSameAs(e);
            for (Throwable unchecked : List.of(new ArithmeticException(), new LinkageError())) {
                assertThatThrownBy(() -> run.accept(Stream.fail(unchecked))).isSameAs(unchecked);
            }
        }
    }

    @Test
    void throwingThrowsTheOriginal() {
        List<ThrowingConsumer<ThrowingRuns<Integer, Boom>>> runs = List.of(
                ThrowingRuns::runCollect,
                ThrowingRuns::runCount,
                ThrowingRuns::runDrain,
                ThrowingRuns::runHead,
                ThrowingRuns::runLast,
                s -> s.runForEach(this::log),
                s -> s.runFold(0, Integer::sum),
                s -> s.run(Sink.count()));
        runs.forEach(run -> assertThatThrownBy(
                        () -> run.accept(Stream.<Integer>fail(e).throwing(Boom.class)))
                .isSameAs(e));
    }

    @Test
    void aFutureFailsWithItsOwnException() {
        assertFails(Stream.fromFuture(CompletableFuture.failedFuture(e)), "", e);
    }

    @Test
    void aFutureThatWasInterruptedDoesNotInterruptTheRun() {
        Stream<Object> stream = Stream.fromFuture(CompletableFuture.failedFuture(new InterruptedException()));
        assertRuns(stream.catchSome(ExecutionException.class, _ -> Stream.of("caught")), "caught");
    }

    @Test
    void aListThatChangesWhileItIsReadFailsTheRun() {
        List<Integer> list = new ArrayList<>(List.of(1, 2));
        assertThatThrownBy(() -> Stream.fromIterable(list).runForEach(list::add))
                .isInstanceOf(ConcurrentModificationException.class);
    }
}
