package dev.runnel.tests.concurrent;

import static dev.runnel.tests.concurrent.Explorer.check;
import static dev.runnel.tests.concurrent.Explorer.explore;
import static dev.runnel.tests.concurrent.Explorer.party;

import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.concurrent.SingleProducerAsyncInput;
import dev.runnel.runtime.concurrent.SingleProducerAsyncInput.Done;
import dev.runnel.runtime.concurrent.SingleProducerAsyncInput.Element;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.internal.fiber.Baton;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// Small scenarios under systematically chosen interleavings. `-Dinterleavings.effort=20` tries 20 times as many.
@Tag("interleavings")
@Timeout(600)
class InterleavingsTest {
    private static final int OF_A_PRIMITIVE = 100;
    private static final int OF_A_RUN = 10;

    @Test
    void handoffLosesNothingToACancelledTaker() {
        explore(OF_A_PRIMITIVE, () -> {
            Handoff<Integer> handoff = new Handoff<>();
            var taker = party(handoff::take);
            var offerer = party(() -> offer(handoff));
            Integer taken = taker.cancel();
            check((taken != null ? taken : handoff.take()) == 1, "the value arrives");
            check(offerer.join() && handoff.poll().isEmpty(), "it arrives once");
        });
    }

    @Test
    void handoffOfACancelledOffererHappenedOrDidNot() {
        explore(OF_A_PRIMITIVE, () -> {
            Handoff<Integer> handoff = new Handoff<>();
            var offerer = party(() -> offer(handoff));
            var poller = party(handoff::poll);
            boolean offered = offerer.cancel() != null;
            check(poller.join().isPresent() == offered, "both sides agree");
            check(handoff.poll().isEmpty(), "nothing is left behind");
        });
    }

    @Test
    void asyncInputLosesNothingToACancelledConsumer() {
        explore(OF_A_PRIMITIVE, () -> {
            SingleProducerAsyncInput<Integer, String> input = new SingleProducerAsyncInput<>();
            var consumer = party(input::take);
            var producer = party(() -> {
                boolean emitted = input.emit(1);
                input.done("done");
                return emitted;
            });
            var taken = consumer.cancel();
            check((taken != null ? taken : input.take()) instanceof Element, "the element arrives");
            check(input.take() instanceof Done && producer.join(), "the ending follows");
        });
    }

    @Test
    void closingAnAsyncInputWakesBothSides() {
        explore(OF_A_PRIMITIVE, () -> {
            SingleProducerAsyncInput<Integer, String> input = new SingleProducerAsyncInput<>();
            var producer = party(() -> input.emit(1));
            var consumer = party(input::take);
            input.close();
            check(producer.join() == consumer.join() instanceof Element, "both sides agree");
        });
    }

    @Test
    void queueSpendsNoWakeUpOnACancelledTaker() {
        explore(OF_A_PRIMITIVE, () -> {
            StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.suspend(1));
            var cancelled = party(queue::take);
            var patient = party(queue::take);
            var offerer = party(() -> queue.offer(1));
            if (cancelled.cancel() != null) {
                queue.offer(2);
            }
            check(patient.join() instanceof Take.Elements && offerer.join(), "the other taker is served");
            check(queue.size() == 0, "nothing is left behind");
        });
    }

    @Test
    void queueHoldsExactlyTheOffersThatSucceeded() {
        explore(OF_A_PRIMITIVE, () -> {
            StreamQueue<Integer> queue = new StreamQueue<>(BufferStrategy.suspend(1));
            queue.offer(1);
            var offerer = party(() -> queue.offer(2));
            var taker = party(() -> {
                int count = 0;
                while (queue.take() instanceof Take.Elements) {
                    count++;
                }
                return count;
            });
            boolean offered = offerer.cancel() != null;
            queue.end();
            check(taker.join() == (offered ? 2 : 1), "the ending comes after the elements");
        });
    }

    @Test
    void bufferDeliversEverythingBeforeItsEnding() {
        explore(OF_A_RUN, () -> check(Stream.of(1, 2).buffer(1).runCollect().equals(List.of(1, 2)), "all arrive"));
    }

    @Test
    void bufferThatIsLeftEarlyReleasesEverything() {
        explore(OF_A_RUN, () -> {
            AtomicInteger open = new AtomicInteger();
            check(resources(open, 3).buffer(1).runHead().isPresent(), "the first arrives");
            check(open.get() == 0, "all are released");
        });
    }

    @Test
    void mapParKeepsOrder() {
        explore(OF_A_RUN, () -> {
            check(Stream.of(1, 2, 3).mapPar(2, 2, x -> -x).runCollect().equals(List.of(-1, -2, -3)), "all arrive");
        });
    }

    @Test
    void mapParDeliversWhatCameBeforeAFailureAndReleasesTheRest() {
        explore(OF_A_RUN, () -> {
            AtomicInteger open = new AtomicInteger();
            List<Integer> seen = new ArrayList<>();
            resources(open, 3)
                    .mapPar(2, x -> 1 / (1 - x))
                    .catchAll(_ -> Stream.of(9))
                    .runForEach(seen::add);
            check(seen.equals(List.of(1, 9)), "the failure follows the first result");
            check(open.get() == 0, "all are released");
        });
    }

    @Test
    void mergeEndsAfterBothSides() {
        explore(OF_A_RUN, () -> check(Stream.of(1).merge(Stream.of(2)).runFold(0, Integer::sum) == 3, "both arrive"));
    }

    @Test
    void mergeCancelsTheWaitingSideWhenTheOtherFails() {
        explore(OF_A_RUN, () -> {
            AtomicInteger open = new AtomicInteger();
            Stream<Integer> failing = Stream.of(1).concat(Stream.fail(new IllegalStateException()));
            Stream<Integer> waiting = resources(open, 1).flatMap(_ -> Stream.never());
            var seen = failing.merge(waiting).catchAll(_ -> Stream.of(9)).runCollect();
            check(seen.equals(List.of(1, 9)), "the failure follows the element");
            check(open.get() == 0, "all are released");
        });
    }

    @Test
    void batonLosesNoTurn() {
        explore(OF_A_PRIMITIVE, () -> {
            Baton<Integer> baton = new Baton<>();
            var fork = party(() -> {
                baton.ask(Fiber.current(), 1, Fiber.Activity.HELD_BACK);
                baton.send(2);
                return true;
            });
            check(baton.receive(Fiber.current()) == 1, "the first message arrives");
            baton.answer();
            check(baton.receive(Fiber.current()) == 2 && fork.join(), "the second follows the answer");
        });
    }

    @Test
    void insistingEndsAReprieveWheneverItComes() {
        explore(OF_A_PRIMITIVE, () -> {
            Handoff<Integer> begun = new Handoff<>();
            var worker = party(() -> finish(() -> {
                offer(begun);
                Fiber.current().await(null);
            }));
            begun.take();
            var insister = party(() -> {
                worker.dismissal().insist();
                return true;
            });
            worker.dismissal().dismiss();
            check(worker.join() && insister.join(), "the work ends by an interrupt");
        });
    }

    /// Tells whether `work` was interrupted.
    private static boolean finish(Fiber.Waits work) {
        AtomicBoolean interrupted = new AtomicBoolean();
        Fiber.current().dismissal().finish(() -> {
            try {
                work.run();
            } catch (InterruptedException _) {
                interrupted.set(true);
            }
        });
        return interrupted.get();
    }

    private static boolean offer(Handoff<Integer> handoff) throws InterruptedException {
        handoff.offer(1);
        return true;
    }

    private static Stream<Integer> resources(AtomicInteger open, int count) {
        return Stream.range(0, count)
                .flatMap(x -> Stream.acquireRelease(
                        () -> {
                            open.incrementAndGet();
                            return x;
                        },
                        _ -> open.decrementAndGet()));
    }
}
