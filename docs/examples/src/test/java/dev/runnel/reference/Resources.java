package dev.runnel.reference;

import dev.runnel.Stream;
import dev.runnel.runtime.LooseEnd;
import java.io.IOException;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

class Resources {
    @Entry
    static void acquireRelease() {
        Stream.acquireRelease(() -> "lock", lock -> IO.println("release " + lock))
                .runForEach(lock -> IO.println("use " + lock));
    }

    @Entry
    static void scoped() {
        Stream<String> session = Stream.scoped(scope -> {
            scope.onExit(_ -> IO.println("log out"));
            return "session";
        });
        session.runForEach(IO::println);
    }

    @Entry
    static void using() {
        Stream<String> words =
                Stream.using(() -> new Scanner("to be or"), scanner -> Stream.fromIterator(() -> scanner));

        IO.println(words.take(2).runCollect());
    }

    @Entry
    static void unwrapScoped() {
        Stream<Integer> rows = Stream.unwrapScoped(scope -> {
            scope.onExit(_ -> IO.println("closed"));
            return Stream.of(1, 2);
        });
        rows.runForEach(IO::println);
    }

    @Entry
    static void ensuring() {
        Stream.range(1, 100).ensuring(() -> IO.println("over")).take(2).runForEach(IO::println);
    }

    @Entry
    static void onExit() {
        Stream.fail(new IOException("gone"))
                .onExit(IO::println)
                .catchAll(_ -> Stream.empty())
                .runDrain();
    }

    @Entry
    static void onStart() {
        Stream.of(1, 2).onStart(() -> IO.println("starting")).runForEach(IO::println);
    }

    @Entry
    static void onDone() {
        Stream.of(1, 2).onDone(() -> IO.println("complete")).runForEach(IO::println);
    }

    @Entry
    static void onLooseEnd() {
        Set<LooseEnd> heard = ConcurrentHashMap.newKeySet();
        Stream<Integer> numbers = Stream.of(1, 2, 3);

        numbers.take(9).onLooseEnd(heard::add).runDrain();
        IO.println(heard);
        numbers.take(2).onLooseEnd(heard::add).runDrain();
        IO.println(heard);
    }
}
