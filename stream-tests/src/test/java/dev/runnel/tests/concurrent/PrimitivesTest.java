package dev.runnel.tests.concurrent;

import static dev.runnel.runtime.BufferStrategy.suspend;
import static dev.runnel.tests.concurrent.Fixtures.call;
import static dev.runnel.tests.concurrent.Fixtures.until;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Fixtures.waiting;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.SingleProducerAsyncInput;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.testkit.VirtualTime;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("concurrent")
class PrimitivesTest {
    private final RuntimeException boom = new IllegalStateException("boom");
    private final Handoff<Integer> handoff = new Handoff<>();
    private final SingleProducerAsyncInput<Integer, String> input = new SingleProducerAsyncInput<>();

    @Test
    void offersWaitAndAreTakenInOrderExceptThoseWithdrawn() throws Exception {
        var offers = upTo(4).stream().map(x -> waiting(() -> offer(x))).toList();
        offers.get(2).assertInterruptible();
        assertThat(handoff.take()).isZero();
        assertThat(offers.get(0).result()).isZero();
        assertThat(offers.get(1).task()).isNotDone();
        assertThat(List.of(handoff.poll(), handoff.poll(), handoff.poll()))
                .containsExactly(Optional.of(1), Optional.of(3), Optional.empty());
    }

    @Test
    void takersAreServedInOrderExceptThoseWithdrawn() throws Exception {
        var takers = upTo(3).stream().map(_ -> waiting(handoff::take)).toList();
        takers.get(1).assertInterruptible();
        handoff.offer(1);
        handoff.offer(2);
        assertThat(List.of(takers.get(0).result(), takers.get(2).result())).containsExactly(1, 2);
        waiting(() -> offer(3)).assertInterruptible();
    }

    @Test
    void theProducerWaitsForDemandAndEachElementGoesToOneConsumer() throws Exception {
        var producer = waiting(input::awaitRead);
        assertThatThrownBy(input::awaitRead).hasMessageContaining("second producer");
        var consumers = upTo(3).stream().map(_ -> waiting(input::take)).toList();
        assertThat(producer.result()).isTrue();
        consumers.get(0).assertInterruptible();
        assertThat(input.emit(1) && input.emit(2)).isTrue();
        assertThat(consumers.get(1).result()).isEqualTo(new SingleProducerAsyncInput.Element<>(1));
        assertThat(consumers.get(2).result()).isEqualTo(new SingleProducerAsyncInput.Element<>(2));
        waiting(() -> input.emit(3)).assertInterruptible();
        call(() -> input.emit(4));
        assertThat(takeAny()).isEqualTo(4);
    }

    @Test
    void theFirstEndingOfAnInputGoesToEveryConsumer() throws Exception {
        var consumers = List.of(waiting(this::takeAny), waiting(this::takeAny));
        input.done("done");
        input.error(boom);
        assertThat(List.of(consumers.get(0).result(), consumers.get(1).result(), takeAny()))
                .containsOnly("done");
        assertThat(input.emit(1) || input.awaitRead()).isFalse();
    }

    @Test
    void anInputsFailureIsTheVeryException() throws Exception {
        input.error(boom);
        input.close();
        assertThat(takeAny()).isSameAs(boom);
    }

    @Test
    void closingAnInputFreesItsProducer() throws Exception {
        var producer = waiting(() -> input.emit(1));
        input.close();
        assertThat(producer.result()).isFalse();
        assertThat(takeAny()).isInstanceOf(CancellationException.class);
    }

    @Test
    void aFullQueueSuspendsOffersUntilThereIsRoomOrAnEnding() throws Exception {
        StreamQueue<Integer> queue = filled(suspend(2), 2);
        var offers = Stream.range(2, 6).map(x -> waiting(() -> queue.offer(x))).runCollect();
        offers.get(0).assertInterruptible();
        assertThat(queue.poll()).contains(0);
        assertThat(offers.get(1).result()).isTrue();
        queue.fail(boom);
        queue.end();
        assertThat(offers.get(2).result() || offers.get(3).result() || queue.offer(9))
                .isFalse();
        assertThat(List.of(queue.takeUpTo(9), queue.take(), queue.take()))
                .containsExactly(
                        new Take.Elements<>(Chunk.of(1, 3)), new Take.Failure<>(boom), new Take.Failure<>(boom));
    }

    @Test
    void anEndingWakesEveryTaker() throws Exception {
        StreamQueue<Integer> queue = filled(suspend(1), 0);
        var takers = upTo(3).stream().map(_ -> waiting(queue::take)).toList();
        takers.get(0).assertInterruptible();
        queue.end();
        assertThat(List.of(takers.get(1).result(), takers.get(2).result())).containsOnly(new Take.End<>());
    }

    @Test
    void aLossyQueueCountsWhatItDrops() throws Exception {
        StreamQueue<Integer> dropping = filled(BufferStrategy.dropping(2), 5);
        StreamQueue<Integer> sliding = filled(BufferStrategy.sliding(2), 5);
        assertThat(List.of(dropping.offer(5), sliding.offer(5))).containsExactly(false, true);
        assertThat(List.of(dropping.dropped(), sliding.dropped())).containsOnly(4L);
        assertThat(dropping.takeUpTo(9)).isEqualTo(new Take.Elements<>(Chunk.of(0, 1)));
        assertThat(sliding.takeUpTo(9)).isEqualTo(new Take.Elements<>(Chunk.of(4, 5)));
    }

    @Test
    void offerAllWaitsForRoomAndTellsOfTheEnding() throws Exception {
        StreamQueue<Integer> queue = new StreamQueue<>(suspend(2));
        var offering = waiting(() -> queue.offerAll(Chunk.range(0, 3)));
        assertThat(queue.poll()).contains(0);
        assertThat(offering.result()).isTrue();

        var refused = waiting(() -> queue.offerAll(Chunk.of(9)));
        queue.end();
        assertThat(refused.result()).isFalse();
        assertThat(Stream.fromQueue(queue).runCollect()).containsExactly(1, 2);
    }

    @Test
    void aChunkWakesAsManyTakersAsItCanServe() throws Exception {
        StreamQueue<Integer> queue = new StreamQueue<>(suspend(4));
        Hub<Integer> hub = new Hub<>(suspend(4));
        var takers = Stream.of(queue, hub.subscribe())
                .flatMap(source -> Stream.range(0, 3).map(_ -> waiting(source::take)))
                .runCollect();

        queue.offerAll(Chunk.range(0, 3));
        hub.publishAll(Chunk.range(0, 3));

        for (var taker : takers) {
            assertThat(taker.result()).isInstanceOf(Take.Elements.class);
        }
    }

    @Test
    void aHugeChunkOnItsWayIntoALossyQueueCanBeCancelled() {
        StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.sliding(1));
        var feeding = call(() -> catchThrowable(
                () -> Stream.fromChunks(Chunk.range(0, Integer.MAX_VALUE)).runIntoQueue(queue)));
        until(() -> queue.dropped() > 0);

        feeding.thread().interrupt();

        until(queue::hasEnded);
        assertThat(queue.dropped()).isLessThan(Integer.MAX_VALUE - 1);
    }

    @Test
    void aSlidingQueueHoldsWhatADequeWouldHoweverItIsUsed() throws Exception {
        Random random = new Random(1);
        StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.sliding(5));
        ArrayDeque<Integer> model = new ArrayDeque<>();
        for (int step = 0; step < 5_000; step++) {
            Chunk<Integer> some = Chunk.range(4 * step, 4 * step + 1 + random.nextInt(4));
            switch (random.nextInt(model.isEmpty() ? 2 : 3)) {
                case 0 -> {
                    queue.offerAll(some);
                    model.addAll(some);
                    while (model.size() > 5) {
                        model.removeFirst();
                    }
                }
                case 1 -> assertThat(queue.poll()).isEqualTo(Optional.ofNullable(model.poll()));
                default ->
                    assertThat(queue.takeUpTo(some.size()))
                            .isEqualTo(new Take.Elements<>(Stream.repeatUntilNull(model::poll)
                                    .take(some.size())
                                    .runCollect()));
            }
            assertThat(queue.size()).isEqualTo(model.size());
        }
    }

    @Test
    void takeUpToCutsAcrossTheChunksOfALongQueue() throws Exception {
        StreamQueue<Integer> queue = filled(BufferStrategy.unbounded(), 10_000);
        assertThat(queue.takeUpTo(9_000)).isEqualTo(new Take.Elements<>(Chunk.copyOf(upTo(9_000))));
        assertThat(queue.size()).isEqualTo(1_000);
        assertThat(queue.poll()).contains(9_000);
    }

    @Test
    void aPublisherWaitsForTheSlowestSubscriberAndReachesAllOrNone() throws Exception {
        Hub<Integer> hub = new Hub<>(suspend(1));
        StreamQueue<Integer> fast = hub.subscribe();
        StreamQueue<Integer> slow = hub.subscribe();
        hub.publish(1);
        assertThat(fast.poll()).contains(1);
        waiting(() -> hub.publish(2)).assertInterruptible();
        var publisher = waiting(() -> hub.publish(3));
        assertThat(fast.poll()).isEmpty();
        slow.end();
        assertThat(publisher.result()).isTrue();
        var refused = waiting(() -> hub.publish(4));
        hub.fail(boom);
        assertThat(refused.result()).isFalse();
        outcome(Stream.fromQueue(fast)).is(List.of(3), boom);
        outcome(Stream.fromHub(hub)).is(List.of(), boom);
    }

    @Test
    void eachSubscriberOfALossyHubDropsForItself() throws Exception {
        Hub<Integer> hub = new Hub<>(BufferStrategy.dropping(1));
        StreamQueue<Integer> early = hub.subscribe();
        hub.publish(1);
        StreamQueue<Integer> late = hub.subscribe();
        hub.publish(2);
        assertThat(List.of(early.poll(), late.poll())).containsExactly(Optional.of(1), Optional.of(2));
        assertThat(List.of(early.dropped(), late.dropped())).containsExactly(1L, 0L);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, Integer.MAX_VALUE})
    void subscribersSeeRacingPublishersInOneOrder(int capacity) throws Exception {
        Hub<Integer> hub = new Hub<>(suspend(capacity));
        var first = Stream.fromQueue(hub.subscribe()).fork(Sink.collectAll());
        var second = Stream.fromQueue(hub.subscribe()).fork(Sink.collectAll());
        Stream.range(0, 1_000).runForEachPar(4, hub::publish);
        hub.end();
        assertThat(first.join()).isEqualTo(second.join());
        assertThat(first.join().stream().sorted()).isEqualTo(upTo(1_000));
    }

    private int offer(int value) throws InterruptedException {
        handoff.offer(value);
        return value;
    }

    private Object takeAny() throws Exception {
        return input.<Object>takeWith(failure -> failure, element -> element, done -> done);
    }

    private static StreamQueue<Integer> filled(BufferStrategy strategy, int count) {
        StreamQueue<Integer> queue = new StreamQueue<>(strategy);
        Stream.range(0, count).runForEach(queue::offer);
        return queue;
    }

    @Test
    void publishAllThatIsCancelledHasGivenEverySubscriberTheSameFirstPart() throws Exception {
        VirtualTime.run(time -> {
            Hub<Integer> hub = new Hub<>(suspend(3));
            StreamQueue<Integer> slow = hub.subscribe();
            var fast = Stream.fromQueue(hub.subscribe()).fork(Sink.collectAll());
            var publisher = Stream.fromCallable(() -> hub.publishAll(Chunk.range(0, 10)))
                    .fork(Sink.drain());
            time.advance(Duration.ofSeconds(1));
            assertThat(slow.poll()).contains(0);
            time.advance(Duration.ofSeconds(1));

            publisher.cancel();
            hub.end();

            assertThat(fast.join()).containsExactly(0, 1, 2, 3);
            assertThat(Stream.fromQueue(slow).runCollect()).containsExactly(1, 2, 3);
            assertThat(hub.publishAll(Chunk.of(10))).isFalse();
        });
    }

    @Test
    void aSubscriptionTakesNoOffers() {
        StreamQueue<Integer> subscription = new Hub<Integer>(suspend(1)).subscribe();

        assertThatIllegalStateException().isThrownBy(() -> subscription.offer(1));
        assertThat(subscription.size()).isZero();
    }
}
