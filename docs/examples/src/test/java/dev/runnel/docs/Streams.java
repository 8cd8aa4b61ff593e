package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Page;
import java.util.List;
import java.util.Map;

class Streams {
    static void paginate() {
        // #region paginate
        Map<String, Page<String, String>> api = Map.of(
                "/users", Page.of(List.of("Ada", "Bo"), "/users?page=2"),
                "/users?page=2", Page.last(List.of("Cy")));

        IO.println(Stream.paginate("/users", api::get).runCollect());
        // #endregion
    }

    static void transform() {
        // #region transform
        Stream<Integer> payments =
                Stream.of("12", "", "30", "5").filter(text -> !text.isEmpty()).map(Integer::parseInt);

        IO.println(payments.scan(0, Integer::sum).runCollect());
        // #endregion
    }

    static void group() {
        // #region group
        Stream<Integer> numbers = Stream.range(1, 6);

        IO.println(numbers.grouped(2).runCollect());
        IO.println(numbers.sliding(3, 1).runCollect());
        IO.println(numbers.split(n -> n == 3).runCollect());
        // #endregion
    }

    static void combine() {
        // #region combine
        Stream<String> letters = Stream.of("a", "b");

        IO.println(letters.flatMap(letter -> Stream.range(1, 3).map(n -> letter + n))
                .runCollect());
        IO.println(letters.zipWith(Stream.iterate(1, n -> n + 1), (letter, n) -> letter + n)
                .runCollect());
        // #endregion
    }

    static void iterate() {
        // #region iterate
        try (CloseableIterator<Integer> powers = Stream.iterate(1, n -> n * 2).iterator()) {
            IO.println(powers.next() + " " + powers.next() + " " + powers.next());
        }
        // #endregion
    }

    static void chunks() {
        // #region chunks
        Stream<Integer> numbers = Stream.fromChunks(Chunk.of(1, 2, 3), Chunk.of(4));

        IO.println(numbers.chunks().runCollect());
        IO.println(numbers.map(n -> n * 10).chunks().runCollect());
        IO.println(numbers.map(n -> n * 10).rechunk(2).chunks().runCollect());
        // #endregion
    }
}
