package dev.runnel.reference;

import dev.runnel.Stream;

class Filtering {
    @Entry
    static void filter() {
        IO.println(Stream.range(1, 7).filter(n -> n % 2 == 0).runCollect());
    }

    @Entry
    static void filterMap() {
        IO.println(Stream.of("a\nb", "", "c")
                .filterMap(text -> text.lines().findFirst())
                .runCollect());
    }

    @Entry
    static void ofType() {
        IO.println(Stream.<Object>of(1, "two", 3).ofType(Integer.class).runCollect());
    }

    @Entry
    static void changes() {
        IO.println(Stream.of(1, 1, 2, 2, 1).changes().runCollect());
    }

    @Entry
    static void distinct() {
        IO.println(Stream.of(1, 1, 2, 2, 1).distinct().runCollect());
    }

    @Entry
    static void distinctBy() {
        IO.println(Stream.of("ant", "bee", "wasp").distinctBy(String::length).runCollect());
    }

    @Entry
    static void take() {
        IO.println(Stream.range(1, 6).take(2).runCollect());
    }

    @Entry(readsAhead = "The element that ends it")
    static void takeWhile() {
        IO.println(Stream.range(1, 6).takeWhile(n -> n < 3).runCollect());
    }

    @Entry
    static void takeUntil() {
        IO.println(Stream.range(1, 6).takeUntil(n -> n == 3).runCollect());
    }

    @Entry(readsAhead = "To the end, holding `count` elements")
    static void takeRight() {
        IO.println(Stream.range(1, 6).takeRight(2).runCollect());
    }

    @Entry
    static void drop() {
        IO.println(Stream.range(1, 6).drop(2).runCollect());
    }

    @Entry
    static void dropWhile() {
        IO.println(Stream.range(1, 6).dropWhile(n -> n < 3).runCollect());
    }

    @Entry
    static void dropUntil() {
        IO.println(Stream.range(1, 6).dropUntil(n -> n == 3).runCollect());
    }

    @Entry(readsAhead = "`count` elements")
    static void dropRight() {
        IO.println(Stream.range(1, 6).dropRight(2).runCollect());
    }
}
