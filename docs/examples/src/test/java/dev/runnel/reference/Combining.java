package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;
import static java.time.Duration.ofSeconds;

import dev.runnel.Stream;
import dev.runnel.option.Concurrency;
import dev.runnel.option.Schedule;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

class Combining {
    @Entry
    static void concat() {
        IO.println(Stream.of(1, 2).concat(Stream.of(3)).runCollect());
    }

    @Entry
    static void prepend() {
        IO.println(Stream.of("Ada", "Bo").prepend(List.of("name")).runCollect());
    }

    @Entry(
            forks = "With a `Concurrency` that is not sequential: upstream and each inner stream",
            readsAhead =
                    "With such a `Concurrency`: a buffer of 32 for each inner stream, and up to its limit of upstream's elements")
    static void flatMap() {
        Map<String, String> replies = Map.of("a", "1---2|", "b", "3-4----5|", "c", "6-7|");

        draw(input("source", "abc|").flatMap(key -> input(key, replies.get(key)), Concurrency.bounded(2)));
    }

    @Entry
    static void flatten() {
        IO.println(Stream.flatten(Stream.of(Stream.of(1, 2), Stream.of(3))).runCollect());
    }

    @Entry
    static void cross() {
        Stream.of("a", "b").cross(Stream.of(1, 2)).runForEach(IO::println);
    }

    @Entry
    static void orElseIfEmpty() {
        IO.println(
                Stream.<String>empty().orElseIfEmpty(Stream.of("nothing found")).runCollect());
    }

    @Entry
    static void forever() {
        IO.println(Stream.of(1, 2).forever().take(5).runCollect());
    }

    @Entry
    static void repeat() {
        draw(input("source", "ab|").repeat(Schedule.spaced(ofSeconds(2)).and(Schedule.recurs(2))));
    }

    @Entry(
            forks = "Only for a blocking body in `other`",
            readsAhead = "One element of this stream, if `other` ends first",
            verifyForks = false)
    static void zip() {
        Stream.of("a", "b", "c").zip(Stream.of(1, 2)).runForEach(IO::println);
    }

    @Entry(
            forks = "Only for a blocking body in `other`",
            readsAhead = "One element of this stream, if `other` ends first",
            verifyForks = false)
    static void zipWith() {
        IO.println(Stream.of("a", "b").zipWith(Stream.of(2, 3), String::repeat).runCollect());
    }

    @Entry(forks = "Only for a blocking body in `other`", verifyForks = false)
    static void zipAll() {
        Stream.of("a", "b").zipAll(Stream.of(1), "?", 0).runForEach(IO::println);
    }

    @Entry
    static void zipWithIndex() {
        Stream.of("a", "b").zipWithIndex().runForEach(IO::println);
    }

    @Entry
    static void zipWithPrevious() {
        Stream.of("a", "b").zipWithPrevious().runForEach(IO::println);
    }

    @Entry(readsAhead = "One element")
    static void zipWithNext() {
        Stream.of("a", "b").zipWithNext().runForEach(IO::println);
    }

    @Entry(forks = "Only for a blocking body in `other`", verifyForks = false)
    static void interleave() {
        IO.println(Stream.of(1, 2, 3).interleave(Stream.of(10)).runCollect());
    }

    @Entry(forks = "Only for a blocking body in `other`", readsAhead = "One element", verifyForks = false)
    static void mergeSorted() {
        IO.println(Stream.of(1, 4, 5)
                .mergeSorted(Stream.of(2, 3, 6), Comparator.naturalOrder())
                .runCollect());
    }
}
