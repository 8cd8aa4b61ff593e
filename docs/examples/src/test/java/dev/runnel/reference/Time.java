package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Clock;

class Time {
    @Entry(readsAhead = "The element that it holds")
    static void schedule() {
        draw(input("source", "abc|").schedule(Schedule.spaced(ofSeconds(2))));
    }

    @Entry(forks = "Upstream", readsAhead = "A buffer of 4,096, or of `capacity`")
    static void delay() {
        draw(input("source", "ab--c|").delay(ofMillis(1_500)));
    }

    @Entry
    static void throttle() {
        draw(Stream.of("a", "b", "c", "d").throttle(1, ofSeconds(2)));
    }

    @Entry(forks = "Upstream", readsAhead = "The open group, and a buffer of `size` or 1,024, whichever is more")
    static void groupedWithin() {
        draw(input("source", "abcd-----e|").groupedWithin(3, ofSeconds(4)));
    }

    @Entry(forks = "Upstream", readsAhead = "The open group, and a buffer of 32")
    static void groupedWeightedWithin() {
        draw(input("source", "{aa}b{ccc}-----d|").groupedWeightedWithin(4, String::length, ofSeconds(4)));
    }

    @Entry(forks = "Upstream and the sink", readsAhead = "As far as the sink reads, and a buffer of 32")
    static void aggregate() {
        draw(input("source", "abcde|").aggregate(Sink.collectAllN(10)).tap(_ -> Clock.sleep(ofMillis(2_700))));
    }

    @Entry(forks = "Upstream", readsAhead = "As far as the sink reads, and a buffer of 1,024")
    static void aggregateWithin() {
        draw(input("source", "abc---de---|").aggregateWithin(Sink.count(), Schedule.spaced(ofSeconds(3))));
    }

    @Entry(forks = "Upstream", readsAhead = "Without limit, keeping the latest")
    static void debounce() {
        draw(input("source", "ab---c---|").debounce(ofSeconds(2)));
    }

    @Entry(forks = "Upstream", readsAhead = "Without limit, keeping the latest")
    static void sample() {
        draw(input("source", "-ab-c-----d|").sample(ofSeconds(3)));
    }

    @Entry(forks = "Upstream", readsAhead = "A buffer of 32")
    static void keepAlive() {
        draw(input("source", "a----b|").keepAlive(ofSeconds(2), "ping"));
    }

    @Entry(forks = "Upstream")
    static void timeout() {
        draw(input("source", "a-b-----c|").timeout(ofSeconds(3)));
    }

    @Entry(forks = "Upstream")
    static void timeoutFirst() {
        draw(input("source", "-a-----b|").timeoutFirst(ofSeconds(3)));
    }

    @Entry(forks = "Upstream")
    static void timeoutTo() {
        draw(input("source", "a-----b|").timeoutTo(ofSeconds(3), input("fallback", "-x|")));
    }
}
