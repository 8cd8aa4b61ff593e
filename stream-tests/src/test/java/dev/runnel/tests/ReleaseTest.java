package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Scope;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BinaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/// Law 4: one release for each acquire, in reverse order.
class ReleaseTest extends Logged {
    @Test
    void releasesRunInReverseOrderHoweverTheRunEnds() {
        Stream<Integer> nested = res(1).flatMap(_ -> res(2));
        assertRuns(nested, "+1 +2 2 -2 -1");
        assertRuns(nested.take(1), "+1 +2 2 -2 -1");
        assertFails(nested.map(_ -> raise(e)), "+1 +2 -2 -1", e);
        assertInterrupted(() -> nested.runForEach(_ -> interruptAndBlock(Thread.currentThread())));
        assertLog("+1 +2 -2 -1");
    }

    @Test
    void aSiblingStartsAfterTheRelease() {
        assertRuns(res(1).concat(res(2)), "+1 1 -1 +2 2 -2");
        assertRuns(inRes("a", 1, 2).take(1).concat(res(3)), "+a 1 -a +3 3 -3");
        assertRuns(res(1).map(_ -> raise(e)).catchAll(_ -> res(2)), "+1 -1 +2 2 -2");
        assertRuns(res(1).repeat(Schedule.recurs(1)), "+1 1 -1 +1 1 -1");
    }

    @Test
    void eachAttemptIsReleasedBeforeTheNext() {
        AtomicInteger attempt = new AtomicInteger();
        Stream<Object> attempts =
                Stream.suspend(() -> res(attempt.incrementAndGet())).flatMap(_ -> Stream.fail(e));
        assertFails(attempts.retry(Schedule.recurs(2)).onStart(() -> attempt.set(0)), "+1 -1 +2 -2 +3 -3", e);
    }

    @Test
    void collectingAResourceDoesNotExtendItsLife() {
        assertRuns(res(1).concat(res(2)).grouped(3), "+1 -1 +2 -2 [1, 2]");
    }

    @Test
    void aFailedAcquireIsNotReleased() {
        assertFails(res(1).flatMap(_ -> Stream.acquireRelease(() -> raise(e), _ -> log("never"))), "+1 -1", e);
    }

    @Test
    void twoStreamsThatAreClosedTogetherAreReleasedInReverseOrder() {
        List<BinaryOperator<Stream<Integer>>> operators = List.of(
                (a, b) -> a.zipWith(b, Integer::sum),
                (a, b) -> a.zipAll(b, 0, 0).map(pair -> pair.first()),
                (a, b) -> a.interleave(b).drop(1),
                (a, b) -> a.mergeSorted(b, Integer::compare));
        for (BinaryOperator<Stream<Integer>> operator : operators) {
            Stream<Integer> both = operator.apply(inRes("a", 0, 0), inRes("b", 0, 0));
            assertRuns(both.take(1), "+a +b 0 -b -a");
            assertFails(both.map(_ -> raise(e)), "+a +b -b -a", e);
            assertInterrupted(() -> both.runForEach(_ -> interruptAndBlock(Thread.currentThread())));
            assertLog("+a +b -b -a");
        }
    }

    @ParameterizedTest
    @EnumSource
    void aFailingReleaseIsSuppressedAndSkipsNoOther(Way way) {
        Stream<Object> stream =
                res(1).flatMap(_ -> res(2).ensuring(() -> raise(f))).flatMap(_ -> Stream.fail(e));
        assertThatThrownBy(() -> way.collect(stream)).isSameAs(e).hasSuppressedException(f);
        assertLog("+1 +2 -2 -1");
    }

    @Test
    void aFailingReleaseFailsARunThatWasFine() {
        Stream<Integer> stream = Stream.of(1, 2).ensuring(() -> raise(f)).onExit(this::logExit);
        assertFails(stream, "1 2 Failure:F", f);
        assertFails(stream.take(1).concat(res(3)), "1 Failure:F", f);
        assertRuns(stream.take(1).catchAll(_ -> Stream.of(9)), "1 Failure:F 9");
    }

    @Test
    void aReleaseThatRethrowsTheFailureAddsNothing() {
        assertFails(Stream.fail(e).ensuring(() -> raise(e)), "", e);
        assertThat(e).hasNoSuppressedExceptions();
    }

    @Test
    void aHandlerCannotRestartAStreamThatIsBeingClosed() {
        assertFails(
                Stream.of(1, 2).ensuring(() -> raise(f)).catchAll(_ -> res(3)).take(1), "1", f);
    }

    static List<Row> operators() {
        return LoopEquivalenceTest.operatorsAndSinks().stream()
                .filter(row -> !row.name().matches("catch.*|retry|mapError|materialize"))
                .toList();
    }

    /// A consumer that stops may leave a failure unread, but not that of a release that the stop itself caused.
    @ParameterizedTest
    @MethodSource("operators")
    void noOperatorLosesTheFailureOfARelease(Row row) throws Exception {
        for (Way way : Way.values()) {
            Probe probe = Probe.ofStream(Probe.Fault.NONE);
            Boom release = new Boom("release");
            boolean[] stopped = {false};
            boolean[] thrown = {false};
            Stream<Object> input = Stream.<Object>of(1, 2, 2, 3).ensuring(() -> {
                thrown[0] |= stopped[0];
                Loop.rethrow(stopped[0] ? release : null);
            });
            Stream<Object> stream = row.applyTo(input, probe.site("op"));
            Throwable ending = catchThrowable(() -> way.consume(stream, _ -> {
                stopped[0] = true;
                return false;
            }));
            assertThat(String.valueOf(ending).contains("release"))
                    .as("%s ended with %s", way, ending)
                    .isEqualTo(thrown[0]);
            assertThat(probe.open).hasValue(0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void onExitSaysHowTheStreamEnded(Way way) throws Exception {
        Stream<Integer> stream = Stream.of(1, 2).onExit(this::logExit);
        way.collect(stream);
        way.collect(stream.take(1));
        way.consume(stream, _ -> false);
        assertThatThrownBy(() -> way.collect(stream.map(_ -> raise(e)))).isSameAs(e);
        assertInterrupted(() -> way.collect(stream.map(_ -> interruptAndBlock(Thread.currentThread()))));
        assertLog("Success Success Success Failure:E Cancelled");
    }

    @Test
    void aScopeClosesLastFirstAndTellsEachFinalizerOfEarlierFailures() {
        assertFails(
                Stream.scoped(scope -> {
                    scope.onExit(this::logExit);
                    scope.own(() -> raise(f));
                    scope.onExit(this::logExit);
                    return 1;
                }),
                "1 Success Failure:F",
                f);
    }

    @Test
    void aScopeReleasesWhatAFailedAcquireHadOpened() {
        assertFails(
                Stream.scoped(scope -> {
                    scope.onExit(this::logExit);
                    throw e;
                }),
                "Failure:E",
                e);
    }

    @Test
    void aClosedScopeReleasesAtOnce() throws Exception {
        Scope closed = Stream.<Scope>scoped(scope -> scope).runHead().orElseThrow();
        closed.onExit(this::logExit);
        closed.own(() -> log("closed"));
        assertLog("Success closed");
    }

    @Test
    void theScopeOfASinkSurroundsItsStream() {
        res(1).run(Sink.<Integer, Void>unwrapScoped(scope -> {
            log("+sink");
            scope.onExit(_ -> log("-sink"));
            return Sink.forEach(this::log);
        }));
        assertLog("+sink +1 1 -1 -sink");
    }
}
