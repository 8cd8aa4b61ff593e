package dev.runnel.tests.concurrent;

import static dev.runnel.runtime.BufferStrategy.suspend;
import static dev.runnel.tests.concurrent.Fixtures.LONG;
import static dev.runnel.tests.concurrent.Fixtures.block;
import static dev.runnel.tests.concurrent.Fixtures.naturals;
import static dev.runnel.tests.concurrent.Fixtures.until;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Fixtures.waiting;
import static dev.runnel.tests.concurrent.Forks.collect;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Emitter;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("concurrent")
class PushSourcesTest {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final Forks forks = new Forks();
    private final AtomicInteger unsubscribed = new AtomicInteger();
    private final CompletableFuture<Emitter<Integer>> subscribed = new CompletableFuture<>();

    @ParameterizedTest
    @ValueSource(ints = {1, 2, Integer.MAX_VALUE})
    void asyncTakesElementsFromManyThreads(int capacity) throws Exception {
        var running = forks.fork(async(suspend(capacity)), Sink.collectAll());
        Emitter<Integer> emitter = subscribed.get();
        Stream.range(0, 4)
                .runForEachPar(4, i -> Stream.range(i * 250, i * 250 + 250).runForEach(emitter::emit));
        emitter.end();
        assertThat(running.join().stream().sorted(Comparator.comparing(x -> x / 250)))
                .isEqualTo(upTo(1_000));
        assertThat(unsubscribed).hasValue(1);
    }

    @Test
    void registerMayOverfillTheBufferAndOnlyItsFirstEndingCounts() {
        outcome(Stream.<Integer>async(suspend(1), emitter -> {
                    upTo(10).forEach(emitter::emit);
                    emitter.fail(boom);
                    emitter.end();
                    assertThat(emitter.emit(10)).isFalse();
                    return unsubscribed::incrementAndGet;
                }))
                .is(upTo(10), boom);
        assertThat(unsubscribed).hasValue(1);
    }

    @Test
    void aFailingRegistrationFailsTheStreamAfterItsElements() {
        outcome(Stream.<Integer>async(suspend(1), emitter -> {
                    emitter.emit(1);
                    throw boom;
                }))
                .is(List.of(1), boom);
    }

    @Test
    void aWaitingEmitIsRefusedWhenInterruptedOrWhenTheRunEnds() throws Exception {
        CountDownLatch held = new CountDownLatch(1);
        var running = forks.fork(async(suspend(1)).tap(_ -> held.countDown()).tap(_ -> block()), Sink.drain());
        Emitter<Integer> emitter = subscribed.get();
        emitter.emit(1);
        held.await();
        emitter.emit(2);
        var interrupted = waiting(() -> List.of(emitter.emit(3), Thread.interrupted()));
        var refused = waiting(() -> emitter.emit(4));
        interrupted.thread().interrupt();
        assertThat(interrupted.result()).containsExactly(false, true);
        running.close();
        assertThat(refused.result()).isFalse();
        assertThat(unsubscribed).hasValue(1);
    }

    @Test
    void aLossyAsyncNeverWaits() throws Exception {
        CountDownLatch held = new CountDownLatch(1);
        CountDownLatch free = new CountDownLatch(1);
        var running = forks.fork(
                async(BufferStrategy.sliding(2)).tap(_ -> held.countDown()).tap(_ -> free.await()), Sink.collectAll());
        subscribed.get().emit(-1);
        held.await();
        upTo(10).forEach(subscribed.get()::emit);
        free.countDown();
        assertThat(running.stop(LONG)).isEqualTo(new Exit.Success<>(Chunk.of(-1, 8, 9)));
        assertThat(unsubscribed).hasValue(1);
    }

    @Test
    void whatIsNotAskedForStaysQueued() {
        StreamQueue<Integer> queue = new StreamQueue<>(suspend(5));
        Stream.range(0, 5)
                .concat(Stream.fail(boom))
                .catchAll(_ -> Stream.empty())
                .runForEach(queue::offer);
        assertThat(collect(Stream.fromQueue(queue).take(1))).containsExactly(0);
        assertThat(collect(Stream.fromQueue(queue).interruptWhen(Stream.never()).take(1)))
                .containsExactly(1);
        queue.fail(boom);
        outcome(Stream.fromQueue(queue)).is(List.of(2, 3, 4), boom);

        BlockingQueue<Integer> jdk = new LinkedBlockingQueue<>(upTo(5));
        assertThat(collect(Stream.fromBlockingQueue(jdk).take(1))).containsExactly(0);
        assertThat(jdk).containsExactly(1, 2, 3, 4);
    }

    @Test
    void aJdkQueueIsAwaitedUntilAStopOrACancellation() throws Exception {
        BlockingQueue<Integer> queue = new SynchronousQueue<>();
        var stopped = forks.fork(Stream.fromBlockingQueue(queue), Sink.collectAll());
        queue.put(1);
        queue.put(2);
        assertThat(stopped.stop(LONG)).isEqualTo(new Exit.Success<>(Chunk.of(1, 2)));
        assertThat(forks.forkToRest(Stream.fromBlockingQueue(queue)).cancel()).isInstanceOf(Exit.Cancelled.class);
        forks.assertAllEnded();
    }

    @Test
    void fromHubSubscribesForAsLongAsItRuns() throws Exception {
        Hub<Integer> hub = new Hub<>(suspend(2));
        hub.publish(-1);
        var brief = forks.fork(Stream.fromHub(hub).take(1), Sink.collectAll());
        var lasting = forks.fork(Stream.fromHub(hub).catchAll(e -> Stream.of(e == boom ? 100 : -1)), Sink.collectAll());
        until(() -> hub.subscriberCount() == 2);
        assertThatThrownBy(() -> Stream.range(0, 100).concat(Stream.fail(boom)).runIntoHub(hub))
                .isSameAs(boom);
        assertThat(brief.join()).containsExactly(0);
        assertThat(lasting.join()).isEqualTo(upTo(101));
        assertThat(hub.subscriberCount()).isZero();
    }

    @Test
    void toQueueFeedsItsQueueWhileThatIsInUse() {
        outcome(Stream.range(0, 50)
                        .concat(Stream.fail(boom))
                        .toQueue(suspend(1))
                        .flatMap(Stream::fromQueue))
                .is(upTo(50), boom);
        Ledger ledger = new Ledger();
        assertThat(collect(
                        ledger.using("source", naturals()).toQueue(suspend(1)).map(StreamQueue::take)))
                .containsExactly(new Take.Elements<>(Chunk.of(0)));
        ledger.assertBalanced();
    }

    @Test
    void runIntoQueueEndsTheQueueAsTheRunEnds() throws Exception {
        StreamQueue<Integer> ended = new StreamQueue<>(BufferStrategy.dropping(2));
        Stream.range(0, 5).runIntoQueue(ended);
        outcome(Stream.fromQueue(ended)).is(List.of(0, 1), null);
        assertThat(ended.dropped()).isEqualTo(3);

        StreamQueue<Integer> interrupted = new StreamQueue<>(suspend(1));
        waiting(() -> catchThrowable(() -> naturals().runIntoQueue(interrupted)))
                .thread()
                .interrupt();
        assertThat(outcome(Stream.fromQueue(interrupted)).failure()).isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void runIntoQueueStopsWhenSomebodyElseEndsTheQueue() throws Exception {
        StreamQueue<Integer> queue = new StreamQueue<>(suspend(1));
        var feeder = waiting(() -> catchThrowable(() -> naturals().runIntoQueue(queue)));
        queue.end();
        assertThat(feeder.result()).isNull();
    }

    private Stream<Integer> async(BufferStrategy strategy) {
        return Stream.async(strategy, emitter -> {
            subscribed.complete(emitter);
            return unsubscribed::incrementAndGet;
        });
    }
}
