package dev.runnel.testkit;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.concurrent.Handoff;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class VirtualTimeTest {
    @Test
    void anHourOfBackOffPassesAtOnce() throws Exception {
        VirtualTime.run(time -> {
            Stream<Object> failing = Stream.fail(new IllegalStateException("down"));

            assertThatThrownBy(failing.retry(Schedule.exponential(ofSeconds(1)).and(Schedule.recurs(12)))::runDrain)
                    .hasMessage("down");
            assertThat(time.elapsed()).isEqualTo(ofSeconds(4095));
        });
    }

    @Test
    void timeStandsStillWhileAForkIsBusy() throws Exception {
        VirtualTime.run(time -> {
            Stream<Long> busy = Stream.fromCallable(
                    () -> Stream.range(0, 2_000_000).map(n -> n + 1).runCount());

            assertThat(busy.timeout(Duration.ofNanos(1)).runCollect()).containsExactly(2_000_000L);
            assertThat(time.elapsed()).isZero();
        });
    }

    @Test
    void advancingByHandRunsExactlyWhatIsDue() throws Exception {
        VirtualTime.run(time -> {
            List<Long> ticks = new CopyOnWriteArrayList<>();
            try (var _ = Stream.tick(ofSeconds(10)).fork(Sink.forEach(ticks::add))) {
                time.settle();
                assertThat(ticks).containsExactly(0L);
                time.advance(ofSeconds(19));
                assertThat(ticks).containsExactly(0L, 1L);
                time.advance(ofSeconds(1));
                assertThat(ticks).containsExactly(0L, 1L, 2L);
            }
        });
    }

    @Test
    void callbacksOnWorkersSleepByTheSameClock() throws Exception {
        VirtualTime.run(time -> {
            Stream.range(0, 100).runForEachPar(10, _ -> Clock.sleep(ofSeconds(1)));

            assertThat(time.elapsed()).isEqualTo(ofSeconds(10));
        });
    }

    @Test
    void testsThatRunAtOnceHaveAClockEach() {
        CyclicBarrier together = new CyclicBarrier(4);

        Stream.range(1, 5)
                .runForEachPar(
                        4,
                        hours -> VirtualTime.run(time -> {
                            together.await();
                            Clock.sleep(Duration.ofHours(hours));
                            together.await();
                            assertThat(time.elapsed()).isEqualTo(Duration.ofHours(hours));
                        }));
    }

    @Test
    void aDeadlockFailsAtOnceAndSaysWhoWaitsWhere() {
        Handoff<String> nobodyOffers = new Handoff<>();

        assertThatThrownBy(() -> VirtualTime.run(time -> {
                    time.setStallLimit(Duration.ofHours(1));
                    Stream.fromCallable(nobodyOffers::take).buffer(1).runDrain();
                }))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("deadlock", "the test waits", "fork #", "Handoff.take", "VirtualTimeTest");
        assertThat(Thread.interrupted()).isFalse();
    }

    @Test
    void aThreadBlockedOutsideTheLibraryFailsAfterTheRealLimit() {
        assertThatThrownBy(() -> VirtualTime.run(time -> {
                    time.setStallLimit(ofMillis(100));
                    Stream.of(1)
                            .tap(_ -> new CountDownLatch(1).await())
                            .timeout(ofSeconds(1))
                            .runDrain();
                }))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("At 0s", "blocked outside the library", "CountDownLatch.await");
    }

    @Test
    void aDeclaredWaitForAnOutsideThreadIsNoDeadlock() throws Exception {
        Stream<String> answer = Stream.async(BufferStrategy.unbounded(), emitter -> {
            Thread client = Thread.startVirtualThread(() -> emitter.emit("hello"));
            return client::join;
        });

        VirtualTime.run(time -> assertThat(time.awaitingOutside(answer.timeout(ofSeconds(1))::runHead))
                .contains("hello"));
    }

    @Test
    void aForkThatIsLeftRunningFailsTheTestAndIsStopped() {
        AtomicBoolean released = new AtomicBoolean();
        Stream<Object> endless = Stream.never().ensuring(() -> released.set(true));

        assertThatThrownBy(() -> VirtualTime.run(_ -> endless.fork(Sink.drain())))
                .hasMessageContaining("a fork is still running");
        assertThat(released).isTrue();
    }

    @Test
    void aResourceThatIsLeftOpenFailsTheTestAndSaysWhere() {
        Stream<Integer> resource = Stream.acquireRelease(() -> 1, _ -> {});

        assertThatThrownBy(() -> VirtualTime.run(_ -> resource.iterator().next()))
                .hasMessageContainingAll("a resource is still open", "VirtualTimeTest");
    }

    @Test
    void theTestsOwnFailureComesBeforeTheLeakThatItCaused() {
        Exception own = new Exception("own");

        assertThatThrownBy(() -> VirtualTime.run(_ -> {
                    Stream.never().fork(Sink.drain());
                    throw own;
                }))
                .isSameAs(own);
        assertThat(own.getSuppressed()).singleElement().asString().contains("leaked");
    }

    @Test
    void aBusyStreamThatWaitsForTheClockFailsAfterTheRealLimit() {
        assertThatThrownBy(() -> VirtualTime.run(time -> {
                    time.setStallLimit(ofMillis(100));
                    Stream.repeatValue(1).buffer(16).haltAfter(ofSeconds(1)).runDrain();
                }))
                .hasMessageContaining("have not come to rest");
    }

    @Test
    void aProbeCanWaitForAnOutsideThread() throws Exception {
        CompletableFuture<String> answer = CompletableFuture.supplyAsync(
                () -> "late", CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS));

        VirtualTime.run(time -> assertThat(time.awaitingOutside(Probe.of(Stream.fromFuture(answer))::next))
                .isEqualTo("late"));
    }
}
