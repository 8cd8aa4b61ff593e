package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.HaltStrategy;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.concurrent.StreamQueue;
import java.time.Duration;
import java.util.stream.Collectors;

class Concurrent {
    static void mapPar() {
        // #region mapPar
        Stream.of(30, 20, 10)
                .mapPar(3, millis -> {
                    Clock.sleep(Duration.ofMillis(millis)); // any blocking call
                    return "slept " + millis;
                })
                .runForEach(IO::println);
        // #endregion
    }

    static void merge() {
        // #region merge
        Stream<String> work = Stream.of("a", "b", "c");
        Stream<String> alarms = Stream.never();

        IO.println(work.merge(alarms, HaltStrategy.LEFT).runCollect());
        // #endregion
    }

    static void groupByKey() {
        // #region groupByKey
        Stream<Pair<Character, Long>> counts = Stream.of("apple", "bean", "avocado")
                .groupByKey(
                        word -> word.charAt(0),
                        (letter, words) -> words.transduce(Sink.count()).map(count -> new Pair<>(letter, count)));

        IO.println(counts.run(Sink.fromCollector(Collectors.toMap(Pair::first, Pair::second))));
        // #endregion
    }

    static void async() {
        // #region async
        Stream<String> messages = Stream.async(BufferStrategy.suspend(64), emitter -> {
            Thread client = Thread.startVirtualThread(() -> {
                emitter.emit("hello");
                emitter.end();
            });
            return client::interrupt;
        });

        IO.println(messages.runCollect());
        // #endregion
    }

    static void stop() throws InterruptedException {
        // #region stop
        StreamQueue<String> jobs = new StreamQueue<>(BufferStrategy.suspend(16));
        Handoff<String> started = new Handoff<>();

        try (Running<?> run =
                Stream.fromQueue(jobs).tap(started::offer).grouped(100).fork(Sink.forEach(IO::println))) {
            jobs.offer("first");
            started.take();
            run.stop(Duration.ofSeconds(5)); // the open batch is not lost
        }
        // #endregion
    }
}
