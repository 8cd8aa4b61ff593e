package dev.runnel.tests.concurrent;

import static dev.runnel.runtime.BufferStrategy.suspend;
import static dev.runnel.tests.concurrent.Fixtures.LONG;
import static dev.runnel.tests.concurrent.Fixtures.after;
import static dev.runnel.tests.concurrent.Fixtures.block;
import static dev.runnel.tests.concurrent.Fixtures.blocked;
import static dev.runnel.tests.concurrent.Fixtures.call;
import static dev.runnel.tests.concurrent.Fixtures.naturals;
import static dev.runnel.tests.concurrent.Fixtures.until;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Fixtures.waiting;
import static dev.runnel.tests.concurrent.Forks.collect;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("concurrent")
class StoppingTest {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final Forks forks = new Forks();
    private final Ledger ledger = new Ledger();
    private final CountDownLatch latch = new CountDownLatch(1);
    private final CountDownLatch fired = new CountDownLatch(1);
    /// Emits once `latch` is open, and opens `fired` once that has taken effect.
    private final Stream<Integer> signal = after(latch, Stream.of(0)).ensuring(fired::countDown);

    @AfterEach
    void everythingIsReleased() {
        ledger.assertBalanced();
        forks.assertAllEnded();
    }

    @Test
    void haltWhenLetsTheElementOnItsWayArrive() {
        assertThat(collect(naturals().tap(x -> fireAt(2, x)).haltWhen(signal))).containsExactly(0, 1, 2);
    }

    @Test
    void haltWhenEndsAQuietQueue() {
        StreamQueue<Integer> queue = new StreamQueue<>(suspend(1));
        assertThat(collect(Stream.of(1)
                        .onDone(latch::countDown)
                        .concat(Stream.fromQueue(queue))
                        .haltWhen(Stream.empty().onStart(latch::await))))
                .containsExactly(1);
        assertThat(queue.hasEnded()).isFalse();
    }

    @Test
    void aFailingSignalFailsTheStream() {
        outcome(Stream.never().haltWhen(Stream.fail(boom))).is(List.of(), boom);
        outcome(blocked().interruptWhen(Stream.fail(boom))).is(List.of(), boom);
    }

    @Test
    void interruptWhenCancelsUpstreamPastItsHandlers() {
        Stream<Integer> stuck = Stream.fromCallable(() -> {
            try {
                latch.countDown();
                return block();
            } catch (InterruptedException _) {
                throw new SocketException("closed by an interrupt");
            }
        });
        Stream<Integer> upstream =
                ledger.using("source", Stream.of(1).concat(stuck)).catchAll(_ -> Stream.of(-1));
        assertThat(collect(upstream.interruptWhen(signal).concat(Stream.of(2)))).containsExactly(1, 2);
    }

    @Test
    void interruptWhenNeitherReadsAheadNorDisturbsDownstream() {
        assertThat(collect(ledger.each(10)
                        .interruptWhen(signal)
                        .tap(x -> fireAt(1, x))
                        .tap(ledger::use)))
                .containsExactly(0, 1);
        assertThat(ledger.log()).containsExactly("+0", "-0", "+1", "-1");
    }

    @Test
    void joinAndTheFutureGiveTheResultOrTheVeryFailure() throws Exception {
        var good = forks.fork(Stream.fromCallable(() -> Thread.currentThread().isVirtual()), Sink.head());
        assertThat(good.toFuture().get()).isEqualTo(good.join()).contains(true);
        IOException failure = new IOException();
        var bad = forks.fork(Stream.fail(failure), Sink.drain());
        assertThatThrownBy(bad::join)
                .isInstanceOf(StreamException.class)
                .cause()
                .isSameAs(failure);
        assertThat(bad.toFuture().exceptionNow()).isSameAs(failure);
        assertThat(bad.cancel()).isEqualTo(new Exit.Failure<>(failure));
    }

    @Test
    void cancellingTheFutureCancelsTheRun() throws Exception {
        var running = forks.forkToRest(ledger.using("source", blocked()));
        running.toFuture().cancel(false);
        assertThatThrownBy(running::join).isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
        assertThat(running.toFuture()).isCancelled();
    }

    @Test
    void anInterruptedJoinLeavesTheRunAlone() throws Exception {
        var running = forks.fork(signal, Sink.count());
        Thread.currentThread().interrupt();
        assertThatThrownBy(running::join).isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        latch.countDown();
        assertThat(running.join()).isOne();
    }

    @Test
    void closeThrowsOnlyAFailureThatNobodyWasTold() throws Exception {
        var running = forks.forkToRest(Stream.fail(boom));
        assertThatThrownBy(running::close).isSameAs(boom);
        assertThatCode(running::close).doesNotThrowAnyException();
    }

    @Test
    void aReleaseThatIsUnderWayFinishesUndisturbed() throws Exception {
        var running = forks.forkToRest(
                ledger.using("outer", Stream.of(1).ensuring(latch::await)).buffer(1));
        var canceller = waiting(() -> List.of(running.cancel(), Thread.interrupted()));
        canceller.thread().interrupt();
        forks.awaitRest();
        assertThat(ledger.open()).containsExactly("outer");
        latch.countDown();
        assertThat(canceller.result()).isEqualTo(List.of(new Exit.Cancelled<>(), true));
    }

    @Test
    void aFailingReleaseMakesAFailureOfACancellation() throws Exception {
        Stream<Object> faulty = blocked().ensuring(() -> {
            throw boom;
        });
        assertThat(forks.forkToRest(faulty.buffer(1)).cancel()).isEqualTo(new Exit.Failure<>(boom));
    }

    @Test
    void aCallbackThatSwallowsTheInterruptIsStillCancelled() throws Exception {
        var running = forks.forkToRest(
                naturals().tap(_ -> catchThrowable(Fixtures::block)).buffer(1));
        assertThat(running.cancel()).isInstanceOf(Exit.Cancelled.class);
    }

    @Test
    void aRunInsideACallbackIsCancelledWithIt() throws Exception {
        Stream<Object> inner = ledger.using("inner", blocked()).buffer(1);
        assertThat(forks.forkToRest(Stream.of(1).mapPar(1, _ -> inner.runCount()))
                        .cancel())
                .isInstanceOf(Exit.Cancelled.class);
    }

    @Test
    void stopEndsOpenEndedSourcesAndLetsBatchesDrain() throws Exception {
        StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.unbounded());
        Stream.range(0, 7).runForEach(queue::offer);
        var running = forks.fork(
                Stream.fromQueue(queue).buffer(2).mapPar(2, x -> x).grouped(5).map(List::size), Sink.collectAll());
        until(() -> queue.size() == 0);
        assertThat(running.stop(LONG)).isEqualTo(new Exit.Success<>(Chunk.of(5, 2)));
        assertThat(queue.hasEnded()).isFalse();
    }

    @Test
    void stopDrainsASubscription() throws Exception {
        Hub<Integer> hub = new Hub<>(suspend(8));
        var running = forks.fork(Stream.fromHub(hub).tap(_ -> latch.await()), Sink.collectAll());
        until(() -> hub.subscriberCount() == 1);
        Stream.range(0, 5).runForEach(hub::publish);
        var stopper = call(() -> running.stop(LONG));
        until(() -> hub.subscriberCount() == 0);
        latch.countDown();
        assertThat(stopper.result()).isEqualTo(new Exit.Success<>(upTo(5)));
    }

    @Test
    void stopEndsAStoppableStreamBetweenTwoElements() throws Exception {
        AtomicLong made = new AtomicLong();
        var running = forks.fork(
                naturals().tap(_ -> made.incrementAndGet()).stoppable().buffer(4), Sink.count());
        until(() -> made.get() > 10);
        assertThat(running.stop(LONG)).isEqualTo(new Exit.Success<>(made.get()));
    }

    @Test
    void stopCancelsAnythingElseAtTheDeadline() throws Exception {
        var running = forks.fork(ledger.using("file", naturals()).buffer(4), Sink.count());
        assertThat(running.stop(Duration.ofMillis(20))).isInstanceOf(Exit.Cancelled.class);
    }

    private void fireAt(int when, int element) throws InterruptedException {
        if (element == when) {
            latch.countDown();
            fired.await();
        }
    }

    @Test
    void joiningARunFromItsOwnThreadFailsIt() {
        CompletableFuture<Running<?>> self = new CompletableFuture<>();
        Running<?> run = Stream.fromFuture(self).fork(Sink.forEach(Running::join));
        self.complete(run);

        assertThatIllegalStateException().isThrownBy(run::join).withMessageContaining("own thread");
    }

    @Test
    void whatTheActionOfStopWithThrowsFailsTheRun() throws InterruptedException {
        RuntimeException failure = new IllegalStateException();
        StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.suspend(1));
        CountDownLatch started = new CountDownLatch(1);
        Running<Long> run = Stream.fromQueue(queue)
                .onStart(started::countDown)
                .stopWith(() -> {
                    queue.end();
                    throw failure;
                })
                .fork(Sink.count());
        started.await();

        assertThat(run.stop(Duration.ofMinutes(1))).isEqualTo(new Exit.Failure<>(failure));
    }

    @Test
    void aStoppablePublisherOrShareIsDrainedThoughItIsQuiet() throws Exception {
        Stream<Integer> quiet = Stream.range(0, 10).concat(Stream.never());

        for (var source : List.of(Stream.fromPublisher(quiet.toPublisher()), quiet.share(BufferStrategy.suspend(16)))) {
            VirtualTime.run(time -> {
                var run = source.stoppable()
                        .tap(_ -> Clock.sleep(Duration.ofSeconds(1)))
                        .fork(Sink.count());
                time.advance(Duration.ofSeconds(2));

                assertThat(run.stop(Duration.ofMinutes(1))).isEqualTo(new Exit.Success<>(10L));
                time.advance(Duration.ofSeconds(1));
            });
        }
    }

    @Test
    void aRunThatStopsItselfDrainsWithinItsGrace() throws Exception {
        VirtualTime.run(_ -> {
            List<Exit<Long>> exits = new ArrayList<>();
            for (Stream<Integer> rest :
                    List.of(Stream.<Integer>never(), Stream.of(2).delay(Duration.ofMinutes(90)))) {
                var self = new AtomicReference<Running<Long>>();
                Running<Long> run = Stream.of(1)
                        .delay(Duration.ofSeconds(1))
                        .tap(_ -> self.get().stop(Duration.ofHours(1)))
                        .concat(rest)
                        .fork(Sink.count());
                self.set(run);
                Clock.sleep(Duration.ofHours(2));
                exits.add(run.cancel());
            }
            assertThat(exits).containsExactly(new Exit.Success<>(1L), new Exit.Cancelled<>());
        });
    }
}
