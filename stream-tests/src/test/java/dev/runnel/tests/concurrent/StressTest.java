package dev.runnel.tests.concurrent;

import static dev.runnel.runtime.BufferStrategy.suspend;
import static dev.runnel.tests.concurrent.Fixtures.LONG;
import static dev.runnel.tests.concurrent.Fixtures.after;
import static dev.runnel.tests.concurrent.Fixtures.blocked;
import static dev.runnel.tests.concurrent.Fixtures.upTo;
import static dev.runnel.tests.concurrent.Forks.outcome;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Random compositions that meet random trouble. A seed fixes the composition and the trouble, though not the
/// interleaving. `-Dstress.rounds=100000` runs longer, and `-Dstress.seed=N` starts from another seed.
@Tag("concurrent")
class StressTest {
    private static final int ROUNDS = Integer.getInteger("stress.rounds", 600);
    private static final int FIRST_SEED = Integer.getInteger("stress.seed", 0);

    private enum Trouble {
        NONE,
        TAKE,
        FAIL,
        INTERRUPT,
        CANCEL,
        STOP,
        SIGNAL
    }

    @Test
    void randomCompositionsSurviveRandomTrouble() {
        for (int seed = FIRST_SEED; seed < FIRST_SEED + ROUNDS; seed++) {
            Round round = new Round(seed);
            // A thread of its own, so that a hang names its seed; of either kind, as callers are.
            FutureTask<Round> task = new FutureTask<>(round::play);
            (seed % 2 == 0 ? Thread.ofVirtual() : Thread.ofPlatform().daemon()).start(task);
            assertThatCode(() -> task.get(20, TimeUnit.SECONDS)).as("%s", round).doesNotThrowAnyException();
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, Integer.MAX_VALUE})
    void aReaderThatIsInterruptedAgainAndAgainGetsEachQueuedElementOnce(int capacity) {
        StreamQueue<Integer> queue = new StreamQueue<>(suspend(capacity));
        assertEachArrivesOnce(queue::offer, Stream.fromQueue(queue));
    }

    @Test
    void theSameHoldsForAJdkQueue() {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(1);
        assertEachArrivesOnce(queue::put, Stream.fromBlockingQueue(queue));
    }

    @Test
    void interruptedHandOffsHappenOrDoNot() throws Exception {
        Handoff<Integer> handoff = new Handoff<>();
        AtomicInteger next = new AtomicInteger();
        Queue<Integer> offered = new ConcurrentLinkedQueue<>();
        Queue<Integer> taken = new ConcurrentLinkedQueue<>();
        Random random = new Random(FIRST_SEED);
        Stream<Boolean> offering = Stream.repeatCallable(next::getAndIncrement).map(x -> {
            handoff.offer(x);
            return offered.add(x);
        });
        Stream<Boolean> taking = Stream.repeatCallable(() -> taken.add(handoff.take()));
        for (int round = 0; round < ROUNDS / 5; round++) {
            Stream.mergeAll(List.of(offering, taking, offering, taking))
                    .take(1 + random.nextInt(20))
                    .runDrain();
        }
        assertThat(taken.stream().sorted().toList())
                .isNotEmpty()
                .isEqualTo(offered.stream().sorted().toList());
    }

    private static void assertEachArrivesOnce(ThrowingConsumer<Integer> offer, Stream<Integer> source) {
        int count = ROUNDS / 3;
        Random random = new Random(FIRST_SEED);
        List<Integer> received = new ArrayList<>();
        try (var _ = Stream.range(0, count).tap(_ -> dawdle(random)).fork(Sink.forEach(offer))) {
            while (!received.contains(count - 1)) {
                Stream<Integer> soon = Stream.of(0).tap(_ -> dawdle(random));
                Stream<Integer> reader = random.nextBoolean() ? source.take(1) : source;
                (random.nextInt(3) > 0 ? reader.interruptWhen(soon) : reader.haltWhen(soon)).runForEach(received::add);
            }
        }
        assertThat(received).isEqualTo(upTo(count));
    }

    /// Shifts the interleaving.
    private static void dawdle(Random random) {
        switch (random.nextInt(8)) {
            case 0 -> LockSupport.parkNanos(random.nextInt(50_000));
            case 1, 2 -> Thread.yield();
            default -> {}
        }
    }

    private static final class Round {
        private final RuntimeException boom = new IllegalStateException("boom");
        private final Ledger ledger = new Ledger();
        private final Forks forks = new Forks();
        private final CountDownLatch reached = new CountDownLatch(1);
        private final List<Integer> received = new ArrayList<>();
        private final List<String> description = new ArrayList<>();
        private final Random random;
        private final Trouble trouble;
        private final int count;
        private final int victim;
        private Stream<Integer> stream;
        private boolean ordered = true;
        private boolean lossy;
        private volatile Thread caller;

        Round(int seed) {
            random = new Random(new SplittableRandom(seed).nextLong());
            trouble = Trouble.values()[random.nextInt(Trouble.values().length)];
            count = 1 + random.nextInt(40);
            victim = random.nextInt(count);
            description.add("seed " + seed + ": " + trouble + " at " + victim + " of " + count);
            stream = ledger.using("source", random.nextInt(4) == 0 ? ledger.pooled(count) : ledger.each(count));
            if (trouble == Trouble.STOP) {
                stream = stream.stoppable().concat(Stream.never());
            }
            int stages = 1 + random.nextInt(4);
            int troubled = random.nextInt(stages + 1);
            for (int stage = 0; stage <= stages; stage++) {
                if (stage == troubled) {
                    addTrouble();
                }
                if (stage < stages) {
                    addStage("stage " + stage);
                }
            }
        }

        private void addStage(String name) {
            int capacity = Crossing.CAPACITIES.get(random.nextInt(3));
            Crossing crossing = Crossing.values()[random.nextInt(Crossing.values().length)];
            // Only trouble that waits for a certain element needs that element to arrive.
            int loss = trouble == Trouble.NONE || trouble == Trouble.TAKE ? random.nextInt(12) : -1;
            description.add((loss >= 0 && loss < 4 ? "loss " + loss : crossing) + " of " + capacity);
            lossy |= loss >= 0 && loss < 4;
            stream = switch (loss) {
                case 0 -> stream.buffer(BufferStrategy.sliding(capacity));
                case 1 -> stream.buffer(BufferStrategy.dropping(capacity));
                case 2 -> stream.conflate((_, latest) -> latest);
                case 3 -> stream.switchMap(Stream::of);
                default -> {
                    ordered &= crossing.keepsOrder();
                    yield crossing.apply(stream, capacity);
                }
            };
            stream = stream.tap(x -> {
                ledger.use(x);
                dawdle(random);
            });
            if (random.nextInt(3) == 0) {
                description.add("using");
                stream = ledger.using(name, stream);
            }
        }

        private void addTrouble() {
            description.add("trouble");
            ThrowingFunction<Integer, Integer> callback = x -> {
                if (x == victim) {
                    reached.countDown();
                    switch (trouble) {
                        case FAIL -> throw boom;
                        case INTERRUPT -> ledger.interrupt(caller);
                        default -> {}
                    }
                }
                return x;
            };
            stream = switch (random.nextInt(3)) {
                case 0 -> stream.mapPar(3, callback);
                case 1 -> stream.mapParByKey(3, x -> x % 2, callback);
                default -> stream.map(callback);
            };
            switch (trouble) {
                case TAKE -> stream = stream.take(victim);
                case SIGNAL -> stream = stream.concat(blocked()).interruptWhen(after(reached, Stream.of(0)));
                case INTERRUPT, CANCEL ->
                    stream = stream.concat(blocked()).catchAll(_ -> Stream.fail(new AssertionError("a handler ran")));
                default -> {}
            }
        }

        Round play() throws Exception {
            caller = Thread.currentThread();
            if (trouble == Trouble.CANCEL || trouble == Trouble.STOP) {
                Running<Void> running = forks.fork(stream, Sink.forEach(received::add));
                reached.await();
                dawdle(random);
                assertThat(trouble == Trouble.CANCEL ? running.cancel() : running.stop(LONG))
                        .isEqualTo(trouble == Trouble.CANCEL ? new Exit.Cancelled<>() : new Exit.Success<>(null));
                forks.assertAllEnded();
            } else {
                var outcome = outcome(stream);
                received.addAll(outcome.elements());
                if (trouble == Trouble.INTERRUPT) {
                    assertThat(outcome.failure())
                            .isInstanceOf(StreamInterruptedException.class)
                            .hasNoSuppressedExceptions();
                } else {
                    assertThat(outcome.failure()).isSameAs(trouble == Trouble.FAIL ? boom : null);
                }
            }
            assertThat(Thread.interrupted()).as("the interrupt flag").isEqualTo(trouble == Trouble.INTERRUPT);
            ledger.assertBalanced();
            checkElements();
            return this;
        }

        private void checkElements() {
            List<Integer> sorted = received.stream().sorted().toList();
            assertThat(ordered ? received : sorted).isEqualTo(sorted).doesNotHaveDuplicates();
            if (lossy) {
                return;
            }
            switch (trouble) {
                case NONE -> assertThat(sorted).isEqualTo(upTo(count));
                case TAKE -> assertThat(sorted).hasSize(victim);
                case STOP -> assertThat(sorted).isEqualTo(upTo(sorted.size())).contains(victim);
                case FAIL -> assertThat(sorted).doesNotContain(victim);
                default -> {}
            }
            if (ordered) {
                assertThat(received).isEqualTo(upTo(trouble == Trouble.FAIL ? victim : received.size()));
            }
        }

        @Override
        public String toString() {
            return String.join(", ", description);
        }
    }
}
