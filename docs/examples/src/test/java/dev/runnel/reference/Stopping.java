package dev.runnel.reference;

import static dev.runnel.reference.Lanes.draw;
import static dev.runnel.reference.Lanes.input;
import static java.time.Duration.ofSeconds;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.concurrent.StreamQueue;

class Stopping {
    @Entry(forks = "The signal")
    static void haltWhen() {
        draw(input("source", "a-b---c-d|").haltWhen(input("signal", "----x")));
    }

    @Entry(forks = "The signal and upstream")
    static void interruptWhen() {
        draw(input("source", "a-b---c-d|").interruptWhen(input("signal", "----x")));
    }

    @Entry
    static void haltAfter() {
        draw(input("source", "a-b---c-d|").haltAfter(ofSeconds(4)));
    }

    @Entry(forks = "Upstream")
    static void interruptAfter() {
        draw(input("source", "a-b---c-d|").interruptAfter(ofSeconds(4)));
    }

    @Entry(verifyForks = false)
    static void stoppable() throws Exception {
        Stream<Integer> endless = Stream.iterate(1, n -> n + 1).tap(_ -> Clock.sleep(ofSeconds(2)));
        try (Running<Chunk<Integer>> run = endless.stoppable().fork(Sink.collectAll())) {
            Clock.sleep(ofSeconds(5));
            IO.println(run.stop(ofSeconds(10)));
        }
    }

    @Entry(verifyForks = false)
    static void stopWith() throws Exception {
        StreamQueue<String> jobs = new StreamQueue<>(BufferStrategy.suspend(8));
        Stream.of("a", "b", "c").runForEach(jobs::offer);
        Stream<String> paced = Stream.fromQueue(jobs).zipWith(Stream.tick(ofSeconds(2)), (job, _) -> job);

        try (Running<Chunk<String>> run = paced.stopWith(jobs::end).fork(Sink.collectAll())) {
            Clock.sleep(ofSeconds(1));
            IO.println(run.stop(ofSeconds(10)));
        }
    }
}
