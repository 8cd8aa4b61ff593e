package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.HaltStrategy;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import java.util.List;

class Merging {
    @Entry(forks = "Each side", readsAhead = "A buffer of 32 for each side")
    static void merge() {
        draw(input("left", "a--b--c|").merge(input("right", "-1--2|")));
    }

    @Entry(forks = "Each stream", readsAhead = "A buffer of 32 for each stream")
    static void mergeAll() {
        List<Stream<String>> feeds =
                List.of(input("first", "a--b--c|"), input("second", "-1--2|"), input("third", "--x------|"));

        draw(Stream.mergeAll(feeds, HaltStrategy.LEFT));
    }

    @Entry(
            forks = "Upstream and the inner stream",
            readsAhead = "Upstream without limit, and a buffer of 32 for the inner stream")
    static void switchMap() {
        draw(input("query", "a---b|").switchMap(query -> input(query, "-1-2-3|").map(hit -> query + hit)));
    }

    @Entry(forks = "Each side", readsAhead = "A buffer of 32 for each side")
    static void race() {
        draw(input("slow", "---a-b|").race(input("fast", "-1---2|")));
    }

    @Entry(forks = "Each side", readsAhead = "A buffer of 32 for each side")
    static void zipLatest() {
        draw(input("left", "a---b--|")
                .zipLatest(input("right", "--1---2-|"))
                .map(both -> both.first() + both.second()));
    }

    @Entry(
            forks = "This stream and `background`",
            readsAhead = "A buffer of 32 for this stream, and `background` without limit")
    static void drainFork() {
        draw(input("work", "a--b-|").drainFork(input("background", "-x--x--x")));
    }

    @Entry(
            forks = "Upstream and each branch",
            readsAhead = "The buffer of `strategy` into each branch, and as large a one out of it")
    static void broadcast() {
        draw(input("source", "a--b--c-|")
                .broadcast(
                        BufferStrategy.suspend(8),
                        List.of(
                                all -> all.map(String::toUpperCase),
                                all -> all.delay(ofSeconds(1)).take(2))));
    }

    @Entry(
            forks = "Upstream and both branches",
            readsAhead = "A buffer of 32 into each branch, or that of `strategy`, and as large a one out of it")
    static void partition() {
        draw(input("source", "a1b23|")
                .partition(
                        key -> Character.isLetter(key.charAt(0)),
                        letters -> letters.map(String::toUpperCase),
                        digits -> digits.grouped(3)));
    }

    @Entry(
            forks = "Upstream and each group",
            readsAhead = "A buffer of 32 into each group, or that of `strategy`, and as large a one out of it")
    static void groupByKey() {
        draw(input("source", "abbaba|")
                .groupByKey(key -> key, (_, same) -> same.grouped(3).map(three -> String.join("", three))));
    }

    @Entry(forks = "Upstream, once for all consumers", readsAhead = "The buffer of `strategy` for each consumer")
    static void share() {
        Stream<String> live = input("source", "-a-b-c|").share(BufferStrategy.suspend(8));
        Stream<String> late = live.onStart(() -> Clock.sleep(ofSeconds(2)));

        draw(late.drainFork(live));
    }

    @Entry
    static void tapSink() {
        Sink<Integer, ?> audit = Sink.forEach(n -> IO.println("audit " + n));

        IO.println(Stream.of(1, 2).tapSink(audit).runCollect());
    }

    @Entry(forks = "Upstream", readsAhead = "The queue, with `strategy`")
    static void toQueue() {
        draw(input("source", "abc|")
                .toQueue(BufferStrategy.suspend(8))
                .tap(_ -> Clock.sleep(ofMillis(1_500)))
                .flatMap(Stream::fromQueue));
    }
}
