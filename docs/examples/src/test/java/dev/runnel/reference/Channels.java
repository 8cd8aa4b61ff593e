package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;

import dev.runnel.Channel;
import dev.runnel.Stream;
import dev.runnel.option.MergeDecision;
import dev.runnel.option.MergeStrategy;
import dev.runnel.runtime.StreamException;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

class Channels {
    @Entry(forks = "Only if its consumer pulls it", readsAhead = "As far as the body reads", verifyForks = false)
    static void of() {
        Channel<String, String, Integer> echo = Channel.of((in, out) -> {
            String word = in.read();
            out.write(word + "!");
            return word.length();
        });

        IO.println(Channel.write("hello").pipeTo(echo).runCollect());
    }

    @Entry
    static void write() {
        IO.println(Channel.write("a").runCollect());
    }

    @Entry
    static void read() {
        IO.println(Channel.write("a").pipeTo(Channel.read()).run());
    }

    @Entry
    static void succeed() {
        IO.println(Channel.succeed(42).run());
    }

    @Entry
    static void fail() {
        IO.println(Channel.fail(new IOException("gone"))
                .catchAll(e -> Channel.succeed(e.getMessage()))
                .run());
    }

    @Entry
    static void suspend() {
        AtomicInteger runs = new AtomicInteger();
        Channel<Object, Object, Integer> next = Channel.suspend(() -> Channel.succeed(runs.incrementAndGet()));

        IO.println(next.run() + " " + next.run());
    }

    @Entry
    static void acquireReleaseOut() {
        Channel.acquireReleaseOut(() -> "lock", lock -> IO.println("release " + lock))
                .mapOut(lock -> {
                    IO.println("use " + lock);
                    return lock;
                })
                .runDrain();
    }

    @Entry
    static void mapOut() {
        IO.println(Channel.write("three").mapOut(String::length).runCollect().first());
    }

    @Entry
    static void map() {
        IO.println(Channel.succeed(20).map(n -> n + 1).run());
    }

    @Entry
    static void flatMap() {
        IO.println(Channel.succeed("a")
                .flatMap(done -> Channel.write(done + "!"))
                .runCollect()
                .first());
    }

    @Entry
    static void concatMap() {
        IO.println(Channel.write("a")
                .concatMap(word -> Channel.write(word + 1).flatMap(_ -> Channel.write(word + 2)))
                .runCollect()
                .first());
    }

    @Entry
    static void pipeTo() {
        Channel<Object, Object, Optional<Object>> forgiving =
                Channel.read().catchAll(_ -> Channel.succeed(Optional.empty()));

        IO.println(Channel.fail(new IOException("gone")).pipeTo(forgiving).run());
    }

    @Entry
    static void pipeToOrFail() {
        Channel<Object, Object, Optional<Object>> forgiving =
                Channel.read().catchAll(_ -> Channel.succeed(Optional.empty()));
        try {
            Channel.fail(new IOException("gone")).pipeToOrFail(forgiving).run();
        } catch (StreamException e) {
            IO.println(e.getCause());
        }
    }

    @Entry(forks = "Each side, and the input", readsAhead = "A buffer of 32 for each side")
    static void mergeWith() {
        var left = input("left", "a--b|").toChannel();
        var right = input("right", "-1----2|").toChannel();

        draw(Stream.fromChannel(
                left.mergeWith(right, _ -> MergeDecision.done("left"), _ -> MergeDecision.done("right"))));
    }

    @Entry(
            forks = "This channel, each inner one, and the input",
            readsAhead = "A buffer of 32 for each inner channel, and up to `limit` values")
    static void mergeMap() {
        var keys = input("keys", "a--b|").toChannel();

        draw(Stream.fromChannel(
                keys.mergeMap(key -> input(key.getFirst(), "1-2-3|").toChannel(), 2, MergeStrategy.BACK_PRESSURE)));
    }

    @Entry(
            forks = "`channels`, each inner one, and the input",
            readsAhead = "A buffer of 32 for each inner channel, and up to `limit` channels")
    static void mergeAll() {
        var channels = input("keys", "a--b|")
                .toChannel()
                .mapOut(key -> input(key.getFirst(), "1-2-3|").toChannel());

        draw(Stream.fromChannel(Channel.mergeAll(channels, 1, MergeStrategy.BUFFER_SLIDING)));
    }

    @Entry
    static void catchAll() {
        IO.println(Channel.fail(new IOException("gone"))
                .catchAll(_ -> Channel.succeed("recovered"))
                .run());
    }

    @Entry
    static void ensuring() {
        IO.println(Channel.succeed(1).ensuring(() -> IO.println("over")).run());
    }

    @Entry
    static void run() {
        IO.println(Channel.succeed("done").run());
    }

    @Entry
    static void runDrain() {
        IO.println(Channel.write("dropped").map(_ -> "done").runDrain());
    }

    @Entry
    static void runCollect() {
        IO.println(Channel.write("kept").map(_ -> "done").runCollect());
    }
}
