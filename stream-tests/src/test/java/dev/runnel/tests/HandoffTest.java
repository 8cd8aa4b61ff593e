package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.concurrent.Handoff;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

class HandoffTest {
    private final Handoff<Integer> handoff = new Handoff<>();

    private int offer(int value) throws InterruptedException {
        handoff.offer(value);
        return value;
    }

    private List<Task<Integer>> threeOffers() {
        return Chunk.range(0, 3).stream()
                .map(x -> Task.blockedIn(() -> offer(x)))
                .toList();
    }

    private List<Task<Integer>> threeTakers() {
        return Chunk.range(0, 3).stream()
                .map(_ -> Task.blockedIn(handoff::take))
                .toList();
    }

    @Test
    void offersWaitAndAreTakenInOrderOfArrival() throws Exception {
        List<Task<Integer>> offers = threeOffers();
        assertThat(handoff.poll()).contains(0);
        offers.getFirst().join();
        assertThat(offers.get(1).result()).isNotDone();
        assertThat(List.of(handoff.take(), handoff.take())).containsExactly(1, 2);
        assertThat(handoff.poll()).isEmpty();
    }

    @Test
    void takersAreServedInOrderOfArrival() throws Exception {
        List<Task<Integer>> takers = threeTakers();
        assertThat(handoff.poll()).isEmpty();
        for (int i = 0; i < 3; i++) {
            handoff.offer(i);
            assertThat(takers.get(i).join()).isEqualTo(i);
        }
    }

    @Test
    void anInterruptedOfferIsWithdrawn() throws Exception {
        assertThatThrownBy(threeOffers().get(1)::interruptAndJoin).hasCauseInstanceOf(InterruptedException.class);
        assertThat(List.of(handoff.take(), handoff.take())).containsExactly(0, 2);
        assertThat(handoff.poll()).isEmpty();
    }

    @Test
    void anInterruptedTakerTakesNothing() throws Exception {
        List<Task<Integer>> takers = threeTakers();
        assertThatThrownBy(takers.get(1)::interruptAndJoin).hasCauseInstanceOf(InterruptedException.class);
        handoff.offer(1);
        handoff.offer(2);
        assertThat(List.of(takers.getFirst().join(), takers.getLast().join())).containsExactly(1, 2);
    }

    @Test
    void anOfferThatRacesAnInterruptHappensOrDoesNot() throws Exception {
        for (int round = 0; round < 200; round++) {
            Task<String> offer = Task.blockedIn(() -> {
                try {
                    return offer(1) + " taken";
                } catch (InterruptedException _) {
                    return "withdrawn";
                }
            });
            offer.thread().interrupt();
            String seen = handoff.poll().map(value -> value + " taken").orElse("withdrawn");
            assertThat(offer.join()).isEqualTo(seen);
        }
    }

    @Test
    void manyThreadsHandOverEachValueOnce() {
        List<Future<Integer>> taken = new ArrayList<>();
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int value : Chunk.range(0, 2000)) {
                threads.submit(() -> offer(value));
                taken.add(threads.submit(handoff::take));
            }
        }
        assertThat(taken.stream().map(Future::resultNow).sorted().toList()).isEqualTo(Chunk.range(0, 2000));
    }
}
