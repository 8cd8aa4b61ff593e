package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import java.util.Map;

class Parallel {
    @Entry(forks = "Upstream and the calls", readsAhead = "The window: `2 * limit` calls, or `window`")
    static void mapPar() {
        Map<String, Integer> seconds = Map.of("a", 4, "b", 2, "c", 4);
        draw(input("source", "abc|").mapPar(2, key -> {
            Clock.sleep(ofSeconds(seconds.get(key)));
            return key.toUpperCase();
        }));
    }

    @Entry(forks = "Upstream and the calls", readsAhead = "The window: `2 * limit` calls")
    static void mapParUnordered() {
        Map<String, Integer> seconds = Map.of("a", 4, "b", 2, "c", 4);
        draw(input("source", "abc|").mapParUnordered(2, key -> {
            Clock.sleep(ofSeconds(seconds.get(key)));
            return key.toUpperCase();
        }));
    }

    @Entry(forks = "Upstream and the calls", readsAhead = "The window: `8 * limit` elements, and at least 1,024")
    static void mapParByKey() {
        draw(input("source", "{a1}{b1}{a2}|").mapParByKey(4, job -> job.charAt(0), job -> {
            Clock.sleep(ofSeconds(4));
            return job.toUpperCase();
        }));
    }

    @Entry(forks = "Upstream", readsAhead = "`2 * capacity + 1` elements; without limit if the strategy never waits")
    static void buffer() {
        draw(input("source", "abcde|").buffer(BufferStrategy.sliding(1)).tap(_ -> Clock.sleep(ofMillis(2_700))));
    }

    @Entry(forks = "Upstream", readsAhead = "`2 * capacity + 1` chunks")
    static void bufferChunks() {
        draw(input("source", "abcd|").rechunk(2).bufferChunks(1).chunks().tap(_ -> Clock.sleep(ofMillis(2_500))));
    }

    @Entry(forks = "Upstream", readsAhead = "Without limit, holding one element")
    static void conflate() {
        draw(input("source", "abcde|").conflate(String::concat).tap(_ -> Clock.sleep(ofMillis(2_700))));
    }
}
