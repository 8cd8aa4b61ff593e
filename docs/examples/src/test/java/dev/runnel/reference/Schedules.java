package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;
import static java.time.Duration.ofSeconds;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

class Schedules {
    @Entry
    static void recurs() {
        IO.println(Stream.of("again").repeat(Schedule.recurs(2)).runCollect());
    }

    @Entry
    static void spaced() {
        draw(input("work", "-a|").repeat(Schedule.spaced(ofSeconds(3))).take(3));
    }

    @Entry
    static void fixed() {
        draw(input("work", "-a|").repeat(Schedule.fixed(ofSeconds(3))).take(3));
    }

    @Entry
    static void exponential() {
        draw(Stream.fromSchedule(Schedule.exponential(ofSeconds(1), 3)).take(3));
    }

    @Entry
    static void jittered() throws Exception {
        Duration delay =
                Schedule.spaced(ofSeconds(10)).jittered().start().next("").orElseThrow();

        IO.println(delay.toSeconds() >= 8 && delay.toSeconds() <= 12);
    }

    @Entry
    static void maxDelay() {
        draw(Stream.fromSchedule(Schedule.exponential(ofSeconds(1)).maxDelay(ofSeconds(3)))
                .take(4));
    }

    @Entry
    static void upTo() {
        draw(Stream.fromSchedule(Schedule.spaced(ofSeconds(2)).upTo(ofSeconds(7))));
    }

    @Entry
    static void whileInput() {
        draw(Stream.fromSchedule(Schedule.spaced(ofSeconds(2)).<Long>whileInput(count -> count < 3)));
    }

    @Entry
    static void delayFrom() {
        Schedule<Integer> asAsked = Schedule.spaced(ofSeconds(1)).delayFrom(n -> Optional.of(ofSeconds(n)));

        draw(Stream.of(3, 1, 2).schedule(asAsked));
    }

    @Entry
    static void resetAfter() {
        draw(input("source", "abc--------d|")
                .schedule(Schedule.exponential(ofSeconds(1)).resetAfter(ofSeconds(3))));
    }

    @Entry
    static void and() {
        draw(Stream.fromSchedule(Schedule.spaced(ofSeconds(2)).and(Schedule.recurs(3))));
    }

    @Entry
    static void or() {
        draw(Stream.fromSchedule(Schedule.exponential(ofSeconds(1)).or(Schedule.spaced(ofSeconds(3))))
                .take(4));
    }

    @Entry
    static void andThen() {
        Schedule<Object> quickly = Schedule.spaced(ofSeconds(1)).and(Schedule.recurs(2));

        draw(Stream.fromSchedule(quickly.andThen(Schedule.spaced(ofSeconds(4)))).take(4));
    }

    @Entry
    static void retry() throws Exception {
        AtomicInteger calls = new AtomicInteger();
        IO.println(Schedule.retry(Schedule.recurs(5), () -> {
            if (calls.incrementAndGet() < 3) {
                throw new IOException("busy");
            }
            return "answered at call " + calls;
        }));
    }

    @Entry
    static void start() throws Exception {
        Schedule.Driver<Object> driver = Schedule.exponential(ofSeconds(1)).start();

        IO.println(driver.next("first") + " " + driver.next("second"));
    }
}
