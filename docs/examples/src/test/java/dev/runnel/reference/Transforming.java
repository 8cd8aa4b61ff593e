package dev.runnel.reference;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import java.util.List;
import java.util.Map;
import java.util.stream.Gatherers;

class Transforming {
    @Entry
    static void map() {
        IO.println(Stream.of(1, 2, 3).map(n -> n * 10).runCollect());
    }

    @Entry
    static void mapNotNull() {
        Map<String, Integer> prices = Map.of("tea", 3, "cake", 5);

        IO.println(Stream.of("tea", "soup", "cake").mapNotNull(prices::get).runCollect());
    }

    @Entry(readsAhead = "One chunk")
    static void mapChunks() {
        IO.println(Stream.range(1, 6)
                .rechunk(2)
                .mapChunks(chunk -> Chunk.of(chunk.size()))
                .runCollect());
    }

    @Entry
    static void mapConcat() {
        IO.println(Stream.of("a b", "c")
                .mapConcat(line -> List.of(line.split(" ")))
                .runCollect());
    }

    @Entry
    static void mapAccum() {
        Stream<Integer> readings = Stream.of(10, 13, 19);

        IO.println(readings.mapAccum(0, (last, next) -> new Pair<>(next, next - last))
                .runCollect());
    }

    @Entry
    static void scan() {
        IO.println(Stream.of(1, 2, 3).scan(0, Integer::sum).runCollect());
    }

    @Entry
    static void tap() {
        IO.println(Stream.of(1, 2).tap(n -> IO.println("saw " + n)).runCollect());
    }

    @Entry(readsAhead = "One element, before each separator")
    static void intersperse() {
        IO.println(Stream.of("a", "b", "c").intersperse("-").runCollect());
    }

    @Entry(forks = "If the pipeline does", readsAhead = "As far as the pipeline does", verifyForks = false)
    static void via() {
        Pipeline<String, Integer> lengths = Pipeline.fromFunction(words -> words.map(String::length));

        IO.println(Stream.of("one", "three").via(lengths).runCollect());
    }

    @Entry(readsAhead = "As far as the gatherer does")
    static void gather() {
        IO.println(Stream.range(1, 5).gather(Gatherers.windowSliding(3)).runCollect());
    }

    @Entry
    static void named() {
        IO.println(Stream.of("1", "2").map(Integer::parseInt).named("parse").runCollect());
    }
}
