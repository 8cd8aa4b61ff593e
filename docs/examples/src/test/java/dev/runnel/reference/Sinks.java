package dev.runnel.reference;

import dev.runnel.Channel;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.SinkOperator;
import java.io.IOException;
import java.util.stream.Collectors;

class Sinks {
    @Entry
    static void collectAll() {
        IO.println(Stream.range(1, 5).run(Sink.collectAll()));
    }

    @Entry
    static void collectAllN() {
        IO.println(Stream.range(1, 5).run(Sink.collectAllN(2)));
    }

    @Entry(readsAhead = "One element, which is left over")
    static void collectAllWhile() {
        IO.println(Stream.range(1, 5).run(Sink.collectAllWhile(n -> n < 4)));
    }

    @Entry
    static void take() {
        IO.println(Stream.range(1, 5).run(Sink.take(2)));
    }

    @Entry
    static void drop() {
        IO.println(Stream.range(1, 5).run(Sink.<Integer>drop(2).flatMap(_ -> Sink.collectAll())));
    }

    @Entry
    static void drain() {
        Stream.of("a", "b").tap(IO::println).run(Sink.drain());
    }

    @Entry
    static void head() {
        IO.println(Stream.range(1, 5).run(Sink.head()));
    }

    @Entry
    static void last() {
        IO.println(Stream.range(1, 5).run(Sink.last()));
    }

    @Entry
    static void count() {
        IO.println(Stream.range(1, 5).run(Sink.count()));
    }

    @Entry
    static void sum() {
        IO.println(Stream.of("one", "three").run(Sink.sum(String::length)));
    }

    @Entry
    static void fold() {
        IO.println(Stream.of("a", "b", "c").run(Sink.fold("", String::concat)));
    }

    @Entry
    static void foldWhile() {
        IO.println(Stream.range(1, 100).run(Sink.foldWhile(0, sum -> sum < 8, Integer::sum)));
    }

    @Entry
    static void foldUntil() {
        IO.println(Stream.range(1, 100).run(Sink.foldUntil(0, 3, Integer::sum)));
    }

    @Entry(readsAhead = "One element, which is left over")
    static void foldWeighted() {
        IO.println(Stream.of("ab", "cd", "ef").run(Sink.foldWeighted("", 5, String::length, String::concat)));
    }

    @Entry
    static void forEach() {
        Stream.of("a", "b").run(Sink.forEach(IO::println));
    }

    @Entry
    static void fromCollector() {
        IO.println(Stream.of("a", "b").run(Sink.fromCollector(Collectors.joining("+"))));
    }

    @Entry
    static void succeed() {
        IO.println(Stream.range(1, 5).run(Sink.succeed("unread")));
    }

    @Entry
    static void fail() {
        Stream.range(1, 5)
                .transduce(Sink.fail(new IOException("full")))
                .materialize()
                .runForEach(IO::println);
    }

    @Entry
    static void unwrapScoped() {
        Sink<String, Long> counted = Sink.unwrapScoped(scope -> {
            scope.onExit(_ -> IO.println("closed"));
            return Sink.count();
        });

        IO.println(Stream.of("a", "b").run(counted));
    }

    @Entry(readsAhead = "As far as the operator does")
    static void of() {
        class Longest implements SinkOperator<String, String> {
            private String longest = "";

            @Override
            public void element(String word, Downstream<String> out) {
                longest = word.length() > longest.length() ? word : longest;
            }

            @Override
            public String result() {
                return longest;
            }
        }

        IO.println(Stream.of("one", "three", "two").run(Sink.of(Longest::new)));
    }

    @Entry(forks = "If the channel does", readsAhead = "As far as the channel does", verifyForks = false)
    static void fromChannel() {
        Channel<Chunk<String>, Chunk<String>, String> first = Channel.of((in, _) -> "first: " + in.read());

        IO.println(Stream.of("a", "b").run(Sink.fromChannel(first)));
    }

    @Entry
    static void map() {
        IO.println(Stream.of("a", "b").run(Sink.count().map(count -> count + " rows")));
    }

    @Entry
    static void mapInput() {
        Sink<Integer, Long> total = Sink.sum(n -> n);

        IO.println(Stream.of("1", "2").run(total.mapInput(Integer::parseInt)));
    }

    @Entry
    static void flatMap() {
        Sink<Integer, Chunk<Integer>> counted = Sink.<Integer>head().flatMap(size -> Sink.take(size.orElse(0)));

        IO.println(Stream.of(2, 7, 8, 9).run(counted));
    }

    @Entry
    static void zip() {
        IO.println(Stream.of(3, 4, 8).run(Sink.<Integer>count().zip(Sink.last())));
    }

    @Entry
    static void toChannel() {
        Channel<Chunk<Integer>, Chunk<Integer>, Long> count =
                Sink.<Integer>count().toChannel();

        IO.println(Stream.of(7, 8).toChannel().pipeTo(count).runDrain());
    }
}
