package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;
import static java.time.Duration.ofSeconds;

import dev.runnel.Channel;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Scanner;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

class Sources {
    @Entry
    static void of() {
        IO.println(Stream.of("a", "b", "c").runCollect());
    }

    @Entry
    static void empty() {
        IO.println(Stream.empty().runCollect());
    }

    @Entry
    static void never() {
        draw(input("source", "ab|").concat(Stream.never()).take(2));
    }

    @Entry
    static void fail() {
        IO.println(Stream.fail(new IOException("gone")).materialize().runCollect());
    }

    @Entry
    static void range() {
        IO.println(Stream.range(1, 5).runCollect());
    }

    @Entry
    static void iterate() {
        IO.println(Stream.iterate(1, n -> n * 2).take(5).runCollect());
    }

    @Entry
    static void unfold() {
        Stream<Integer> digits =
                Stream.unfold(472, n -> n == 0 ? Optional.empty() : Optional.of(new Pair<>(n % 10, n / 10)));

        IO.println(digits.runCollect());
    }

    @Entry(readsAhead = "One page")
    static void paginate() {
        Stream<String> users = Stream.paginate(1, page -> {
            IO.println("fetch page " + page);
            return Page.of(List.of("a" + page, "b" + page), page + 1);
        });

        IO.println(users.take(3).runCollect());
    }

    @Entry
    static void repeatValue() {
        IO.println(Stream.repeatValue("ho").take(3).runCollect());
    }

    @Entry
    static void repeatCallable() {
        AtomicInteger ids = new AtomicInteger();

        IO.println(Stream.repeatCallable(ids::incrementAndGet).take(3).runCollect());
    }

    @Entry
    static void repeatUntilNull() {
        BufferedReader reader = new BufferedReader(new StringReader("one\ntwo"));

        IO.println(Stream.repeatUntilNull(reader::readLine).runCollect());
    }

    @Entry
    static void fromCallable() {
        AtomicInteger calls = new AtomicInteger();
        Stream<Integer> call = Stream.fromCallable(calls::incrementAndGet);

        IO.println(call.concat(call).runCollect());
    }

    @Entry(readsAhead = "A chunk of an array-backed list; otherwise no")
    static void fromIterable() {
        IO.println(Stream.fromIterable(List.of(1, 2, 3)).runCollect());
    }

    @Entry
    static void fromIterator() {
        IO.println(Stream.fromIterator(() -> new Scanner("to be or")).runCollect());
    }

    @Entry
    static void fromChunks() {
        IO.println(Stream.fromChunks(Chunk.of(1, 2), Chunk.of(3)).chunks().runCollect());
    }

    @Entry
    static void fromJavaStream() {
        IO.println(Stream.fromJavaStream("one\ntwo"::lines).runCollect());
    }

    @Entry
    static void fromFuture() {
        IO.println(Stream.fromFuture(CompletableFuture.completedFuture("done")).runCollect());
    }

    @Entry
    static void fromChannel() {
        IO.println(Stream.fromChannel(Channel.write(Chunk.of(1, 2))).runCollect());
    }

    @Entry
    static void suspend() {
        Stream<Integer> unique = Stream.suspend(() -> {
            Set<Integer> seen = new HashSet<>(); // one for each run
            return Stream.of(1, 2, 1).filter(seen::add);
        });

        IO.println(unique.concat(unique).runCollect());
    }

    @Entry(forks = "Only if its consumer pulls it", verifyForks = false)
    static void generate() {
        Stream<String> greeting = Stream.generate(out -> {
            out.write("hello");
            out.write("world");
        });

        IO.println(greeting.runCollect());
    }

    @Entry(forks = "For `register` and the action that it returns", readsAhead = "The buffer of `strategy`")
    static void async() {
        Stream<String> callbacks = input("callbacks", "a-b-c|");

        draw(Stream.<String>async(BufferStrategy.suspend(16), emitter -> {
            Running<?> listener = callbacks.onDone(emitter::end).fork(Sink.forEach(emitter::emit));
            return listener::close;
        }));
    }

    @Entry
    static void fromQueue() throws Exception {
        StreamQueue<String> jobs = new StreamQueue<>(BufferStrategy.suspend(8));
        jobs.offer("a");
        jobs.offer("b");

        IO.println(Stream.fromQueue(jobs).take(1).runCollect() + ", still queued: " + jobs.size());
    }

    @Entry
    static void fromBlockingQueue() {
        BlockingQueue<String> jobs = new LinkedBlockingQueue<>(List.of("a", "b", "c"));

        IO.println(Stream.fromBlockingQueue(jobs).take(2).runCollect() + ", still queued: " + jobs);
    }

    @Entry(readsAhead = "The subscriber's queue, with the hub's strategy", verifyForks = false)
    static void fromHub() throws Exception {
        Hub<String> news = new Hub<>(BufferStrategy.suspend(8));
        try (Running<?> _ = input("published", "a-b-c|").onDone(news::end).fork(Sink.forEach(news::publish))) {
            Clock.sleep(ofSeconds(1));
            draw(Stream.fromHub(news));
        }
    }

    @Entry(forks = "To subscribe and request", readsAhead = "`bufferSize` elements, by default 256")
    static void fromPublisher() {
        Flow.Publisher<String> publisher = input("publisher", "a-b-c|").toPublisher();

        draw(Stream.fromPublisher(publisher));
    }

    @Entry
    static void tick() {
        draw(Stream.tick(ofSeconds(2)).take(4));
    }

    @Entry
    static void fromSchedule() {
        draw(Stream.fromSchedule(Schedule.exponential(ofSeconds(1))).take(3));
    }

    @Entry
    static void resumable() {
        draw(Stream.resumable(
                        0,
                        from -> input("from " + from, "%d%d#".formatted(from, from + 1)),
                        row -> Integer.parseInt(row) + 1,
                        Schedule.spaced(ofSeconds(1)))
                .take(5));
    }
}
