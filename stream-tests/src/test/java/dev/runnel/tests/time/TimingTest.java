package dev.runnel.tests.time;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.option.Throttle;
import dev.runnel.option.TokenBucket;
import dev.runnel.runtime.Clock;
import dev.runnel.testkit.Marbles;
import dev.runnel.testkit.Probe;
import dev.runnel.testkit.StreamTestExtension;
import dev.runnel.testkit.VirtualTime;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// When each operator emits, ends and fails. A frame is one second.
@Tag("time")
@ExtendWith(StreamTestExtension.class)
class TimingTest {
    private final Marbles marbles = Marbles.ofFrame(ofSeconds(1));

    /// Each pair of lines is an input and its output.
    private void check(Function<Stream<String>, Stream<?>> operator, String diagrams) {
        Stream.fromJavaStream(diagrams::lines)
                .filter(line -> !line.isBlank())
                .grouped(2)
                .runForEach(pair -> marbles.expect(operator.apply(marbles.stream(pair.get(0))), pair.get(1)));
    }

    private static <A> Stream<A> taking(int seconds, Stream<A> stream) {
        return stream.flatMap(x -> Stream.of(x).onDone(() -> Clock.sleep(ofSeconds(seconds))));
    }

    @Test
    void tick() {
        marbles.expect(Stream.tick(ofSeconds(2)), "0-1-2-");
        Stream<Long> stalling = Stream.tick(ofSeconds(2)).flatMap(n -> taking(n == 1 ? 5 : 0, Stream.of(n)));
        marbles.expect(stalling, "0-1----23-4");
    }

    @Test
    void fromScheduleAndRepeat() {
        Schedule<Object> thrice = Schedule.exponential(ofSeconds(1)).and(Schedule.recurs(3));

        marbles.expect(Stream.fromSchedule(thrice), "-0-1---(2|)");
        marbles.expect(marbles.stream("a|").repeat(thrice), "a-a--a----a|");
    }

    @Test
    void schedule() {
        check(s -> s.schedule(Schedule.spaced(ofSeconds(2))), """
                (ab)-----c#
                --a-b---(c#)""");
    }

    @Test
    void delay() {
        check(s -> s.delay(ofSeconds(2)), """
                ab--c---|
                --ab--c-|

                ab#
                --a(b#)""");
    }

    @Test
    void debounce() {
        check(s -> s.debounce(ofSeconds(2)), """
                abc---d--e|
                ----c---d-(e|)

                ab#
                --(b#)

                ---|
                ---|""");
    }

    @Test
    void debounceGivesABusyConsumerTheLatestResultAndThenTheLast() {
        check(s -> taking(9, s.debounce(ofSeconds(1))), """
                a-b-c-(d|)
                -a--------c--------d--------|""");
    }

    @Test
    void sample() {
        check(s -> s.sample(ofSeconds(3)), """
                ab--cd----e|
                ---b--d----(e|)

                -a#
                --(a#)""");
    }

    @Test
    void groupedWithin() {
        check(s -> s.groupedWithin(2, ofSeconds(3)), """
                (abc)--------
                [a, b]--[c]----

                ----a-----bc-d#
                -------[a]---[b, c]--([d]#)

                a-bc---|
                --[a, b]---[c]|""");
    }

    @Test
    void groupedWeightedWithin() {
        check(s -> s.groupedWeightedWithin(4, String::length, ofSeconds(3)), """
                {aa}b{ccc}----{ddddd}e|
                --[aa, b]--[ccc]-[ddddd]-([e]|)""");
    }

    @Test
    void aggregateWithin() {
        check(s -> s.aggregateWithin(Sink.collectAllN(3), Schedule.spaced(ofSeconds(4))), """
                abcd-------e|
                --[a, b, c]----[d]----([e]|)

                ab#
                --#

                ------|
                ------|""");
    }

    @Test
    void aggregateWithinStartsTheNextRoundWithTheLeftovers() {
        Sink<String, String> upToThreeLetters = Sink.foldWeighted("", 3, String::length, String::concat);

        check(s -> s.aggregateWithin(upToThreeLetters, Schedule.spaced(ofSeconds(3))), """
                {aa}{bb}-----|
                -{aa}--{bb}--|""");
    }

    @Test
    void aggregateWithinEndsTheRoundOfASlowSinkAlthoughItsBufferIsFull() throws Exception {
        Sink<Integer, Long> slow = Sink.sum(_ -> {
            Clock.sleep(ofSeconds(1));
            return 1;
        });

        VirtualTime.run(_ -> assertThat(Stream.range(0, 5000)
                        .aggregateWithin(slow, Schedule.spaced(ofSeconds(50)))
                        .runHead())
                .hasValueSatisfying(count -> assertThat(count).isBetween(50L, 82L)));
    }

    @Test
    void aggregateGathersWhileTheConsumerIsBusy() {
        check(s -> taking(4, s.aggregate(Sink.collectAll())), """
                abcd------e|
                [a]---[b, c, d]-----[e]---|""");
    }

    @Test
    void keepAlive() {
        check(s -> s.keepAlive(ofSeconds(2), "."), """
                a----bc--#
                a-.-.bc-.#""");
    }

    @Test
    void throttle() {
        check(s -> s.throttle(1, ofSeconds(2)), """
                (abc)-------(de)#
                a-b-c---d-(e#)""");
        check(s -> s.throttle(Throttle.of(1, ofSeconds(2), 3)), """
                (abcde|)
                (abc)-d-(e|)""");
        check(s -> s.throttle(Throttle.of(1, ofSeconds(1), 2).<String>withCost(String::length)), """
                ({aa}{bbbb}c|)
                {aa}---{bbbb}(c|)""");
    }

    @Test
    void aDroppingThrottleCountsWhatItDrops() {
        LongAdder drops = new LongAdder();

        check(s -> s.throttle(Throttle.of(1, ofSeconds(3)).dropping().countingDropsIn(drops)), """
                abcdefg|
                a--d--g|""");
        assertThat(drops.sum()).isEqualTo(4);
    }

    @Test
    void streamsShareABucket() {
        Stream<String> limited = Stream.of("a", "a").throttle(Throttle.sharing(TokenBucket.of(1, ofSeconds(1))));

        marbles.expect(limited.merge(limited), "aaa(a|)");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 1000, 70_000})
    void throttleKeepsItsRate(int perSecond, VirtualTime time) {
        Stream.range(0, 100).throttle(perSecond, ofSeconds(100)).runDrain();

        double burst = Math.max(1, perSecond / 10_000.0);
        assertThat(time.elapsed().toNanos() / 1e9).isCloseTo((100 - burst) * 100 / perSecond, within(1e-6));
    }

    @Test
    void timeout() {
        check(s -> s.timeout(ofSeconds(3)), """
                --a-b----c|
                --a-b--#

                ----a
                ---#

                a----|
                a--#

                a-b-|
                a-b-|""");
        check(s -> s.timeoutFirst(ofSeconds(3)), """
                --a------b|
                --a------b|

                ----a
                ---#""");
        check(s -> s.timeoutTo(ofSeconds(3), marbles.stream("x|")), """
                a-----b|
                a--x|

                a#
                a#""");
    }

    @Test
    void timeoutCountsOnlyTheWaitForUpstream() {
        marbles.expect(taking(5, Stream.of("a", "b").map(x -> x).timeout(ofSeconds(1))), "a----b----|");
        marbles.expect(taking(5, Stream.of("a", "b").timeout(ofSeconds(1))), "a----b----|");
        Probe.of(Stream.never().timeout(ofSeconds(1))).expectFailure(TimeoutException.class);
    }

    @Test
    void haltLetsTheElementOnItsWayArriveAndInterruptDoesNot() {
        check(s -> s.haltAfter(ofSeconds(3)), """
                a-b--c-d
                a-b--(c|)""");
        check(s -> s.interruptAfter(ofSeconds(3)), """
                a-b--c-d
                a-b|""");
    }
}
