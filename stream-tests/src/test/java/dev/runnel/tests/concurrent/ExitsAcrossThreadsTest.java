package dev.runnel.tests.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Exit;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// What a release is told, and what becomes of its failure, when its stream has crossed to another thread.
@Tag("concurrent")
class ExitsAcrossThreadsTest {
    private static final int ROUNDS = 20;

    private final RuntimeException boom = new IllegalStateException("boom");
    private final List<Exit<?>> exits = new CopyOnWriteArrayList<>();
    private final Stream<Integer> transaction = Stream.scoped(scope -> {
        scope.onExit(exits::add);
        return 1;
    });

    private <T> T fail(Object ignored) {
        throw boom;
    }

    @ParameterizedTest
    @EnumSource
    void aResourceHearsThatItsElementFailed(Crossing crossing) {
        for (int round = 0; round < ROUNDS; round++) {
            assertThatThrownBy(crossing.apply(transaction, 2).map(this::fail)::runDrain)
                    .isSameAs(boom);
        }

        assertThat(exits).hasSize(ROUNDS).containsOnly(new Exit.Failure<>(boom));
    }

    @Test
    void itDoesSoWhenAForkFailed() {
        List<Stream<?>> failing = List.of(
                transaction.mapPar(2, this::fail),
                transaction.mapParUnordered(2, this::fail),
                transaction.mapParByKey(2, x -> x, this::fail),
                transaction.flatMap(this::fail, Concurrency.bounded(2)),
                transaction.buffer(1).switchMap(this::fail),
                transaction.groupByKey(x -> x, (_, group) -> group.map(this::fail)));

        for (int round = 0; round < ROUNDS; round++) {
            failing.forEach(stream -> assertThatThrownBy(stream::runDrain).isSameAs(boom));
        }

        assertThat(exits).hasSize(ROUNDS * failing.size()).containsOnly(new Exit.Failure<>(boom));
    }

    @ParameterizedTest
    @EnumSource
    void aResourceWhoseElementWasHandledSucceeds(Crossing crossing) {
        crossing.apply(transaction, 2).runDrain();

        assertThat(exits).containsExactly(new Exit.Success<>(null));
    }

    @Test
    void aResourceThatWasReadAheadInVainIsCancelled() {
        CountDownLatch both = new CountDownLatch(1);

        transaction
                .concat(transaction)
                .onDone(both::countDown)
                .buffer(4)
                .tap(_ -> both.await())
                .runHead();

        assertThat(exits).containsExactly(new Exit.Success<>(null), new Exit.Cancelled<>());
    }

    @Test
    void aTimeoutChangesNoExit() {
        Stream<Integer> guarded = Stream.range(0, 9).onExit(exits::add).timeout(Fixtures.LONG);

        guarded.runHead();
        assertThatThrownBy(guarded.map(this::fail)::runDrain).isSameAs(boom);

        assertThat(exits).containsExactly(new Exit.Success<>(null), new Exit.Failure<>(boom));
    }

    @ParameterizedTest
    @EnumSource
    void aFailingReleaseIsReportedToAConsumerThatHasLeft(Crossing crossing) {
        List<Stream<Integer>> sources =
                List.of(Stream.acquireRelease(() -> 1, this::fail), Stream.of(1).ensuring(() -> fail(0)));

        for (int round = 0; round < ROUNDS; round++) {
            sources.forEach(source ->
                    assertThatThrownBy(crossing.apply(source, 2)::runHead).isSameAs(boom));
        }
    }

    @Test
    void aGroupThatIsRetriedKeepsItsFirstFailureAsTheCause() {
        Stream<?> retried = Stream.of(1)
                .groupByKey(x -> x, (_, group) -> group.map(this::fail).retry(Schedule.recurs(1)));

        assertThatThrownBy(retried::runDrain)
                .hasMessageContaining("only once")
                .cause()
                .isSameAs(boom);
    }

    @Test
    void anOperatorCannotEmitFromAnotherThread() {
        Pipeline<Integer, Integer> careless =
                Pipeline.of(() -> (_, out) -> Stream.of(1).runForEachPar(1, out::emit));

        assertThatThrownBy(Stream.of(1).via(careless)::runDrain).hasMessageContaining("on that call's thread");
    }
}
