package dev.runnel.docs;

import dev.runnel.Stream;
import java.io.BufferedReader;
import java.io.StringReader;
import java.util.function.Function;

class Resources {
    static void using() {
        // #region using
        Stream<String> lines = Stream.using(
                () -> new BufferedReader(new StringReader("one\ntwo\nthree")),
                reader -> Stream.repeatUntilNull(reader::readLine));

        IO.println(lines.take(2).runCollect());
        // #endregion
    }

    static void order() {
        // #region order
        Function<String, Stream<String>> open = name -> Stream.acquireRelease(
                () -> {
                    IO.println("open " + name);
                    return name;
                },
                _ -> IO.println("close " + name));

        open.apply("connection")
                .flatMap(_ -> open.apply("query 1").concat(open.apply("query 2")))
                .runForEach(query -> IO.println("use " + query));
        // #endregion
    }

    static void exit() {
        // #region exit
        Stream<Integer> numbers = Stream.range(0, 10)
                .onDone(() -> IO.println("complete"))
                .onExit(exit -> IO.println(exit.getClass().getSimpleName()));

        numbers.runDrain();
        numbers.take(1).runDrain();
        // #endregion
    }
}
