package dev.runnel.reference;

import static java.time.Duration.ofSeconds;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Pull;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import java.io.IOException;
import java.util.concurrent.Flow;

class Runs {
    @Entry
    static void run() {
        IO.println(Stream.range(1, 5).run(Sink.sum(n -> n)));
    }

    @Entry
    static void runCollect() {
        IO.println(Stream.range(1, 5).runCollect());
    }

    @Entry
    static void runForEach() {
        Stream.of("a", "b").runForEach(IO::println);
    }

    @Entry
    static void runFold() {
        IO.println(Stream.range(1, 5).runFold(1, (product, n) -> product * n));
    }

    @Entry
    static void runCount() {
        IO.println(Stream.range(1, 5).runCount());
    }

    @Entry
    static void runHead() {
        IO.println(Stream.range(1, 5).runHead());
    }

    @Entry
    static void runLast() {
        IO.println(Stream.range(1, 5).runLast());
    }

    @Entry
    static void runDrain() {
        Stream.of("a", "b").tap(IO::println).runDrain();
    }

    @Entry(forks = "Upstream and the calls", readsAhead = "The window: `2 * limit` calls")
    static void runForEachPar() {
        Stream.of(3, 1, 2).runForEachPar(3, seconds -> {
            Clock.sleep(ofSeconds(seconds));
            IO.println("slept " + seconds);
        });
    }

    @Entry(readsAhead = "As far as the queue has room")
    static void runIntoQueue() {
        StreamQueue<Integer> latest = new StreamQueue<>(BufferStrategy.sliding(2));
        Stream.range(1, 6).runIntoQueue(latest);

        IO.println(Stream.fromQueue(latest).runCollect());
    }

    @Entry(readsAhead = "As far as the subscribers' queues have room")
    static void runIntoHub() {
        Hub<Integer> hub = new Hub<>(BufferStrategy.suspend(8));
        StreamQueue<Integer> subscriber = hub.subscribe();
        Stream.range(1, 4).runIntoHub(hub);

        IO.println(Stream.fromQueue(subscriber).runCollect());
    }

    @Entry(forks = "The whole run")
    static void fork() {
        try (Running<Long> run = Stream.range(0, 1000).fork(Sink.count())) {
            IO.println(run.join());
        }
    }

    @Entry
    static void throwing() {
        try {
            Stream.fail(new IOException("gone")).throwing(IOException.class).runDrain();
        } catch (IOException e) {
            IO.println(e);
        }
    }

    @Entry(forks = "Only for a blocking body", readsAhead = "One chunk", verifyForks = false)
    static void toPull() {
        try (Pull<Integer> pull = Stream.of(1, 2).toPull()) {
            IO.println(pull.pull());
            IO.println(pull.pull());
        }
    }

    @Entry(forks = "Only for a blocking body", readsAhead = "One chunk, at `hasNext`", verifyForks = false)
    static void iterator() {
        try (CloseableIterator<Integer> numbers = Stream.range(1, 100).iterator()) {
            IO.println(numbers.next() + " " + numbers.next());
        }
    }

    @Entry(forks = "Only for a blocking body", readsAhead = "One chunk", verifyForks = false)
    static void toJavaStream() {
        try (var numbers = Stream.of(3, 1, 2).toJavaStream()) {
            IO.println(numbers.sorted().toList());
        }
    }

    @Entry(forks = "A run for each subscriber", readsAhead = "One element beyond the demand")
    static void toPublisher() {
        Flow.Publisher<String> publisher = Stream.of("a", "b").toPublisher();

        IO.println(Stream.fromPublisher(publisher).runCollect());
    }

    @Entry
    static void toChannel() {
        IO.println(Stream.of(1, 2).toChannel().runCollect().first());
    }
}
