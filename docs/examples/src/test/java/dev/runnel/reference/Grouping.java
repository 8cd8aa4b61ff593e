package dev.runnel.reference;

import dev.runnel.Sink;
import dev.runnel.Stream;

class Grouping {
    @Entry(readsAhead = "The open group")
    static void grouped() {
        IO.println(Stream.range(1, 6).grouped(2).runCollect());
    }

    @Entry(readsAhead = "The open group, and the element that does not fit")
    static void groupedWeighted() {
        IO.println(Stream.of("ab", "cde", "f", "ghijkl")
                .groupedWeighted(5, String::length)
                .runCollect());
    }

    @Entry(readsAhead = "The open group, and the first element of the next")
    static void groupAdjacentBy() {
        Stream.of("ant", "ape", "bee", "asp")
                .groupAdjacentBy(word -> word.charAt(0))
                .runForEach(IO::println);
    }

    @Entry(readsAhead = "The open window")
    static void sliding() {
        IO.println(Stream.range(1, 6).sliding(3, 1).runCollect());
    }

    @Entry(readsAhead = "To the next delimiter")
    static void split() {
        IO.println(Stream.of(1, 2, 0, 3, 0, 0, 4).split(n -> n == 0).runCollect());
    }

    @Entry(readsAhead = "One chunk")
    static void chunks() {
        IO.println(Stream.of(1, 2).concat(Stream.of(3)).chunks().runCollect());
    }

    @Entry(readsAhead = "`size` elements")
    static void rechunk() {
        IO.println(Stream.range(1, 6).rechunk(2).chunks().runCollect());
    }

    @Entry(readsAhead = "As far as the sink reads")
    static void transduce() {
        IO.println(
                Stream.range(1, 6).transduce(Sink.foldUntil(0, 2, Integer::sum)).runCollect());
    }

    @Entry(readsAhead = "As far as the sink reads")
    static void peel() {
        Stream.of("name", "Ada", "Bo")
                .peel(Sink.head(), (header, rows) -> rows.map(row -> header.orElseThrow() + "=" + row))
                .runForEach(IO::println);
    }
}
