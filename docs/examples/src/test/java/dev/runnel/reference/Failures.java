package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;
import static java.time.Duration.ofSeconds;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Take;
import java.io.IOException;

class Failures {
    @Entry
    static void catchAll() {
        IO.println(Stream.of("1", "x", "3")
                .map(Integer::parseInt)
                .catchAll(_ -> Stream.of(-1))
                .runCollect());
    }

    @Entry
    static void catchSome() {
        Stream<String> remote = Stream.fail(new IOException("down"));

        IO.println(remote.catchSome(IOException.class, _ -> Stream.of("cached")).runCollect());
    }

    @Entry
    static void mapError() {
        Stream.fail(new IOException("down"))
                .mapError(e -> new IllegalStateException("no prices", e))
                .materialize()
                .runForEach(IO::println);
    }

    @Entry
    static void tapError() {
        Stream.fail(new IOException("down"))
                .tapError(e -> IO.println("log: " + e.getMessage()))
                .catchAll(_ -> Stream.empty())
                .runDrain();
    }

    @Entry
    static void retry() {
        draw(input("source", "a#").retry(Schedule.exponential(ofSeconds(1)).and(Schedule.recurs(2))));
    }

    @Entry
    static void attempt() {
        Stream.of(5, 0, 2).attempt(n -> 10 / n).runForEach(IO::println);
    }

    @Entry
    static void mapOrDivert() {
        Stream.of("1", "two", "3")
                .mapOrDivert(Integer::parseInt, NumberFormatException.class, (text, _) -> IO.println("bad: " + text))
                .runForEach(IO::println);
    }

    @Entry(readsAhead = "One chunk")
    static void materialize() {
        Stream.of(1, 2)
                .concat(Stream.fail(new IOException("gone")))
                .materialize()
                .runForEach(IO::println);
    }

    @Entry
    static void flattenTake() {
        Stream<Take<Integer>> takes = Stream.of(new Take.Elements<>(Chunk.of(1, 2)), new Take.End<>());

        IO.println(Stream.flattenTake(takes).runCollect());
    }
}
