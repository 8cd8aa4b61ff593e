package dev.runnel.tests.concurrent;

import static dev.runnel.tests.concurrent.Fixtures.LONG;
import static dev.runnel.tests.concurrent.Fixtures.blocked;
import static dev.runnel.tests.concurrent.Fixtures.until;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Forks.collect;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.StreamInterruptedException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/// What holds for every boundary between threads, at every capacity.
@Tag("concurrent")
@ParameterizedClass(name = "{0} of {1}")
@MethodSource("crossings")
class CrossingContractTest {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final Ledger ledger = new Ledger();
    private final Crossing crossing;
    private final int capacity;

    CrossingContractTest(Crossing crossing, int capacity) {
        this.crossing = crossing;
        this.capacity = capacity;
    }

    static List<Arguments> crossings() {
        return Arrays.stream(Crossing.values())
                .flatMap(crossing -> Crossing.CAPACITIES.stream().map(capacity -> Arguments.of(crossing, capacity)))
                .toList();
    }

    @AfterEach
    void everythingIsReleased() {
        ledger.assertBalanced();
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void passesEveryElementOnceInEachRun() {
        Stream<Integer> stream =
                cross(Stream.range(0, 100).concat(Stream.range(100, 200).map(x -> x)));
        assertElements(collect(stream), 200);
        assertElements(stream.runCollect(), 200);
        assertElements(stream.toJavaStream().toList(), 200);
        assertThat(collect(cross(Stream.empty()))).isEmpty();
    }

    @Test
    void aLoneElementWaitsForNoOther() {
        assertThat(collect(cross(Stream.of(0).concat(blocked())).take(1))).containsExactly(0);
    }

    @Test
    void theVeryFailureArrivesAfterTheElements() {
        for (Throwable failure : List.of(boom, new LinkageError("fatal"))) {
            var outcome = outcome(cross(ledger.each(5).concat(Stream.fail(failure))));
            assertThat(outcome.failure()).isSameAs(failure).hasNoSuppressedExceptions();
            if (crossing.deliversAllBeforeAFailure()) {
                assertElements(outcome.elements(), 5);
            }
        }
    }

    @Test
    void aCheckedFailureIsWrappedOnlyForTheCaller() {
        IOException failure = new IOException();
        Stream<Integer> failing = cross(Stream.fail(failure));
        assertThatThrownBy(failing::runDrain)
                .isInstanceOf(StreamException.class)
                .cause()
                .isSameAs(failure);
        assertThatThrownBy(failing.throwing(IOException.class)::runDrain).isSameAs(failure);
        assertThat(collect(failing.catchAll(e -> Stream.of(e == failure ? 1 : 0))))
                .containsExactly(1);
    }

    @Test
    void downstreamRunsOnTheCallersThread() {
        assertThat(collect(cross(Stream.range(0, 20)).map(_ -> Thread.currentThread())))
                .containsOnly(Thread.currentThread());
    }

    @Test
    void nestedResourcesStayOpenUntilHandledAndCloseInReverse() {
        Stream<Integer> nested = ledger.res("outer").flatMap(_ -> ledger.each(20));
        assertElements(collect(cross(nested).tap(ledger::use).tap(_ -> ledger.use("outer"))), 20);
        assertThat(ledger.log()).endsWith("-outer");
    }

    @Test
    void aPoolOfOneDoesNotDeadlock() {
        assertElements(collect(cross(ledger.pooled(20)).tap(ledger::use)), 20);
        assertThat(collect(cross(ledger.pooled(20)).take(3))).containsExactly(0, 1, 2);
    }

    @Test
    void aTakeBetweenTwoBoundariesReleasesNothingEarly() {
        Stream<Integer> upstream = ledger.using("all", ledger.each(20));
        assertThat(collect(cross(cross(upstream).take(3)).tap(ledger::use))).hasSize(3);
        assertThat(ledger.log()).endsWith("-all");
    }

    @Test
    void enclosingScopesWaitForTheResourcesInside() {
        Stream<Integer> inner =
                ledger.each(10).ensuring(() -> ledger.expect(ledger.open().equals(Set.of("all")), "ensuring is last"));
        assertElements(collect(cross(ledger.using("all", inner)).tap(ledger::use)), 10);
    }

    @Test
    void eachAttemptIsReleasedBeforeTheNext() {
        AtomicInteger attempts = new AtomicInteger();
        Stream<Integer> attempt = Stream.suspend(() -> ledger.res(attempts.incrementAndGet()))
                .flatMap(x -> Stream.of(x).concat(Stream.fail(boom)));
        assertThat(outcome(cross(attempt.retry(Schedule.recurs(1)))).failure()).isSameAs(boom);
        assertThat(outcome(cross(attempt).retry(Schedule.recurs(1))).failure()).isSameAs(boom);
        assertThat(ledger.log()).containsExactly("+1", "-1", "+2", "-2", "+3", "-3", "+4", "-4");
    }

    @Test
    void aConsumersFailureIsHiddenFromUpstreamsHandlers() {
        Stream<Integer> upstream = ledger.each(50).concat(blocked()).catchAll(_ -> ledger.res(-1));
        outcome(cross(upstream).tap(_ -> {
                    throw boom;
                }))
                .is(List.of(), boom);
        assertThat(ledger.log()).doesNotContain("+-1");
    }

    @Test
    void aFailingReleaseIsReported() {
        RuntimeException release = new IllegalStateException("release");
        Stream<Integer> faulty = Stream.acquireRelease(() -> 0, _ -> {
            throw release;
        });
        assertThat(outcome(cross(faulty)).failure()).isSameAs(release);
        Stream<Integer> stuck = cross(faulty.flatMap(x -> Stream.of(x).concat(blocked())));
        outcome(stuck.take(1)).is(List.of(0), release);
        outcome(stuck.flatMap(_ -> Stream.fail(boom))).is(List.of(), boom);
        assertThat(boom.getSuppressed()).containsExactly(release);
    }

    @Test
    void anInterruptedCallerCleansUpAndKeepsItsFlag() {
        Stream<Integer> upstream = ledger.using("all", ledger.each(1).concat(blocked()));
        Stream<Integer> stream =
                cross(upstream).tap(_ -> Thread.currentThread().interrupt()).catchAll(_ -> Stream.of(-1));
        assertThat(outcome(stream).failure()).isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void anIdleRunIsParkedAndCanBeCancelled() throws Exception {
        Forks forks = new Forks();
        var running = forks.forkToRest(cross(ledger.each(3).concat(ledger.res(3).flatMap(_ -> blocked()))));
        until(() -> ledger.open().equals(Set.of(3)));
        assertThat(running.cancel()).isInstanceOf(Exit.Cancelled.class);
        forks.assertAllEnded();
    }

    @Test
    void aGracefulStopDrainsWhatWasEmitted() throws Exception {
        Forks forks = new Forks();
        CountDownLatch emitted = new CountDownLatch(1);
        Stream<Integer> upstream = ledger.each(10).onDone(emitted::countDown).concat(Stream.never());
        var running = forks.fork(cross(upstream), Sink.collectAll());
        emitted.await();
        assertThat(running.stop(LONG)).isInstanceOf(Exit.Success.class);
        assertElements(running.join(), 10);
        forks.assertAllEnded();
    }

    @Test
    void closingAnIteratorEndsItsForks() {
        try (var elements = cross(ledger.each(50).concat(blocked())).iterator()) {
            ledger.use(elements.next());
            assertThat(ledger.open()).isNotEmpty();
        }
    }

    private Stream<Integer> cross(Stream<Integer> upstream) {
        return crossing.apply(upstream, capacity);
    }

    private void assertElements(List<Integer> elements, int count) {
        assertThat(crossing.keepsOrder() ? elements : elements.stream().sorted().toList())
                .isEqualTo(upTo(count));
    }
}
