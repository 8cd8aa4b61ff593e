package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import java.util.stream.Collectors;

class Sinks {
    static void collector() {
        // #region collector
        Sink<String, String> joined = Sink.fromCollector(Collectors.joining(", "));

        IO.println(Stream.of("red", "green", "blue").run(joined));
        // #endregion
    }

    static void zip() {
        // #region zip
        Sink<Integer, Long> total = Sink.sum(n -> n);
        Sink<Integer, Double> mean = total.zip(Sink.count()).map(both -> (double) both.first() / both.second());

        IO.println(Stream.of(3, 4, 8).run(mean));
        // #endregion
    }

    static void leftovers() {
        // #region leftovers
        Sink<String, Chunk<String>> comments = Sink.collectAllWhile(line -> line.startsWith("#"));
        Sink<String, String> summary =
                comments.flatMap(header -> Sink.<String>collectAll().map(body -> header + " then " + body));

        IO.println(Stream.of("#a", "#b", "x", "y").run(summary));
        // #endregion
    }

    static void transduce() {
        // #region transduce
        Sink<String, String> packet = Sink.foldWeighted("", 6, String::length, String::concat);

        IO.println(Stream.of("ab", "cde", "fg", "hijk", "l").transduce(packet).runCollect());
        // #endregion
    }

    static void peel() {
        // #region peel
        Stream.of("name", "Ada", "Bo")
                .peel(Sink.head(), (header, rows) -> rows.map(row -> header.orElseThrow() + "=" + row))
                .runForEach(IO::println);
        // #endregion
    }
}
