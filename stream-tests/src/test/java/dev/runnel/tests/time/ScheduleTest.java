package dev.runnel.tests.time;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Clock;
import dev.runnel.testkit.Marbles;
import dev.runnel.testkit.Probe;
import dev.runnel.testkit.StreamTestExtension;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("time")
@ExtendWith(StreamTestExtension.class)
class ScheduleTest {
    private static final Duration LONGEST = Duration.ofNanos(Long.MAX_VALUE);

    /// At most six delays in seconds, each of which is slept.
    private static List<Long> delays(Schedule<? super String> schedule) throws Exception {
        Schedule.Driver<? super String> driver = schedule.start();
        List<Long> seconds = new ArrayList<>();
        for (Optional<Duration> next; seconds.size() < 6 && (next = driver.next("input")).isPresent(); ) {
            seconds.add(next.get().toSeconds());
            Clock.sleep(next.get());
        }
        return seconds;
    }

    private static Schedule<Object> times(int count, int seconds) {
        return Schedule.spaced(ofSeconds(seconds)).and(Schedule.recurs(count));
    }

    @Test
    void basicSchedulesAndTheirCombinations() throws Exception {
        Schedule<Object> doubling = Schedule.exponential(ofSeconds(1));

        assertThat(delays(Schedule.recurs(0))).isEmpty();
        assertThat(delays(Schedule.recurs(2))).containsExactly(0L, 0L);
        assertThat(delays(doubling)).containsExactly(1L, 2L, 4L, 8L, 16L, 32L);
        assertThat(delays(Schedule.exponential(ofSeconds(1), 3))).startsWith(1L, 3L, 9L);
        assertThat(delays(doubling.maxDelay(ofSeconds(5)))).containsExactly(1L, 2L, 4L, 5L, 5L, 5L);
        assertThat(delays(doubling.upTo(ofSeconds(14)))).containsExactly(1L, 2L, 4L);
        assertThat(delays(doubling.and(times(3, 3)))).containsExactly(3L, 3L, 4L);
        assertThat(delays(doubling.or(times(4, 3)))).containsExactly(1L, 2L, 3L, 3L, 16L, 32L);
        assertThat(delays(times(2, 7).andThen(doubling))).containsExactly(7L, 7L, 1L, 2L, 4L, 8L);
        assertThat(delays(doubling.<String>whileInput(String::isEmpty))).isEmpty();
    }

    @Test
    void jitterStaysWithinItsFractionAndVaries() throws Exception {
        var driver = Schedule.spaced(ofSeconds(10)).jittered(0.5).start();

        assertThat(Stream.repeatCallable(() -> driver.next(0).orElseThrow())
                        .take(500)
                        .runCollect())
                .allSatisfy(delay -> assertThat(delay).isBetween(ofSeconds(5), ofSeconds(15)))
                .anySatisfy(delay -> assertThat(delay).isLessThan(ofSeconds(7)))
                .anySatisfy(delay -> assertThat(delay).isGreaterThan(ofSeconds(13)));
    }

    @Test
    void delaysNeverOverflow() throws Exception {
        var driver = Schedule.exponential(ofSeconds(1)).jittered().start();
        Duration forever = Duration.ofSeconds(Long.MAX_VALUE);

        assertThat(Stream.repeatCallable(() -> driver.next(0).orElseThrow())
                        .drop(64)
                        .take(2000)
                        .runCollect())
                .allSatisfy(delay -> assertThat(delay).isBetween(LONGEST.dividedBy(2), LONGEST));
        assertThat(Schedule.spaced(forever)
                        .maxDelay(forever)
                        .upTo(forever)
                        .start()
                        .next(0))
                .contains(LONGEST);
        assertThat(Schedule.recurs(1)
                        .delayFrom(_ -> Optional.of(forever))
                        .start()
                        .next(0))
                .contains(LONGEST);
        Probe.of(Stream.of(1).delay(forever).timeout(forever)).expectSilence(Duration.ofDays(36_500));
    }

    @Test
    void aDelayCanComeFromTheError(VirtualTime time) {
        Iterator<String> retryAfter = List.of("30", "", "5").iterator();
        Schedule<Exception> schedule = times(2, 1)
                .delayFrom(e -> Optional.of(e.getMessage())
                        .filter(text -> !text.isEmpty())
                        .map(text -> ofSeconds(Long.parseLong(text))));

        Probe.of(Stream.suspend(() -> Stream.fail(new IOException(retryAfter.next())))
                        .retry(schedule))
                .expectFailure(IOException.class);
        assertThat(time.elapsed()).hasSeconds(31);
    }

    @Test
    void aScheduleResetsOnlyIfAskedTo(Marbles marbles) {
        Stream<String> flaky = marbles.stream("a--#");

        marbles.expect(flaky.retry(times(1, 1)), "a---a--#");
        marbles.expect(flaky.retry(times(1, 1).resetAfter(ofSeconds(4))), "a---a--#");
        marbles.expect(flaky.retry(times(1, 1).resetAfter(ofSeconds(3))), "a---a---a---a");
    }

    @Test
    void fixedKeepsItsDeadlinesWhenEachRoundIsLate(VirtualTime time) {
        Stream.fromSchedule(Schedule.fixed(ofSeconds(1))).take(1000).runForEach(_ -> Clock.sleep(ofMillis(4)));

        assertThat(time.elapsed()).isEqualTo(ofMillis(1_000_004));
    }

    @Test
    void retriesOneCallInsideMap(VirtualTime time) {
        AtomicInteger calls = new AtomicInteger();
        Callable<Integer> everyThird = () -> {
            if (calls.incrementAndGet() % 3 != 0) {
                throw new IOException("call " + calls);
            }
            return calls.get();
        };

        assertThat(Stream.of(1, 2)
                        .map(_ -> Schedule.retry(times(2, 10), everyThird))
                        .runCollect())
                .containsExactly(3, 6);
        assertThat(time.elapsed()).hasSeconds(40);
        assertThatThrownBy(() -> Schedule.retry(times(1, 10), everyThird)).hasMessage("call 8");
    }

    @Test
    void aCancelledCallIsNotRetriedWhateverItThrows() {
        AtomicInteger calls = new AtomicInteger();
        Callable<Integer> disguising = () -> {
            calls.incrementAndGet();
            try {
                Clock.sleep(ofMinutes(1));
                return 0;
            } catch (InterruptedException _) {
                throw new IOException("closed");
            }
        };

        Probe.of(Stream.fromCallable(() -> Schedule.retry(Schedule.recurs(9), disguising))
                        .timeout(ofSeconds(1)))
                .expectFailure(TimeoutException.class);
        assertThat(calls).hasValue(1);
    }

    @Test
    void eachAttemptIsReleasedBeforeItsBackOff(VirtualTime time) {
        List<Long> releases = new ArrayList<>();
        Stream<Object> attempt = Stream.fail(new IOException())
                .ensuring(() -> releases.add(time.elapsed().toSeconds()));

        Probe.of(attempt.retry(times(2, 10))).expectFailure(IOException.class);
        assertThat(releases).containsExactly(0L, 10L, 20L);
    }

    @Test
    void resumableRepeatsAndSkipsNothing(VirtualTime time) {
        Stream<Integer> records = Stream.resumable(
                0,
                from -> from < 9 ? Stream.range(from, from + 3).concat(Stream.fail(new IOException())) : Stream.of(9),
                n -> n + 1,
                times(3, 1));

        assertThat(records.runCollect()).isEqualTo(Stream.range(0, 10).runCollect());
        assertThat(records.buffer(2).runCollect()).isEqualTo(Stream.range(0, 10).runCollect());
        assertThat(time.elapsed()).hasSeconds(6);
    }

    @Test
    void jitterDoesNotRaiseAFixedRate(VirtualTime time) {
        Stream.fromSchedule(Schedule.fixed(ofSeconds(1)).jittered()).take(100).runDrain();

        assertThat(time.elapsed()).isBetween(ofSeconds(100), ofSeconds(101));
    }

    @Test
    void aConditionThatThrowsDoesNotHideTheFailure() {
        Exception failure = new IOException();
        Schedule<Exception> schedule =
                Schedule.recurs(1).whileInput(e -> e.getMessage().contains("busy"));

        assertThat(Probe.of(Stream.fail(failure).retry(schedule))
                        .expectFailure(NullPointerException.class)
                        .getSuppressed())
                .containsExactly(failure);
    }
}
