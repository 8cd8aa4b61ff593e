package dev.runnel.kafka;

import static dev.runnel.kafka.Topic.await;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Running;
import dev.runnel.servers.Host;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/// The same program in several processes. They append to one file, which so records the order of all deliveries.
@Isolated
class WorkersTest {
    private static final int RECORDS = 100_000;

    private final List<Process> workers = new ArrayList<>();
    private Path log;

    @Test
    void killingOneAndAddingOneLosesNothingAndKeepsEachKeysOrder(@TempDir Path folder) throws Exception {
        log = Files.createFile(folder.resolve("log"));
        Topic topic = Topic.of(6, 0);
        for (int count = 0; count < 3; count++) {
            startWorker(topic);
        }
        int sent = feedUntilWorking(topic, 0, workers);
        topic.append(sent, RECORDS / 2);
        Process victim = workers.getFirst();
        long before = deliveriesBy(victim);
        await(() -> deliveriesBy(victim) > before + 1000);
        victim.toHandle().destroyForcibly();
        Process newcomer = startWorker(topic);
        topic.append(feedUntilWorking(topic, RECORDS / 2, List.of(newcomer)), RECORDS);
        await(() -> topic.committed() == RECORDS);
        for (Process worker : workers.subList(1, 4)) {
            worker.getOutputStream().close();
        }
        for (Process worker : workers.subList(1, 4)) {
            assertThat(worker.inputReader().readAllAsString()).isEmpty();
            assertThat(worker.waitFor()).isZero();
        }

        List<Integer> firstDeliveries = Files.readAllLines(log).stream()
                .map(line -> Integer.valueOf(line.split(" ")[1]))
                .distinct()
                .toList();
        assertThat(firstDeliveries).hasSize(RECORDS);
        assertThat(firstDeliveries.stream()
                        .collect(Collectors.groupingBy(n -> n % Topic.KEYS))
                        .values())
                .allSatisfy(ofOneKey -> assertThat(ofOneKey).isSorted());
    }

    @AfterEach
    void killWorkers() throws InterruptedException {
        for (Process worker : workers) {
            worker.destroyForcibly().waitFor();
        }
    }

    /// Sends a few records at a time until each of `awaited` has handled one, and returns the next number.
    private int feedUntilWorking(Topic topic, int from, List<Process> awaited) throws Exception {
        try (Running<Long> feed = Stream.range(from, from + RECORDS / 4)
                .stoppable()
                .throttle(300, Duration.ofSeconds(1))
                .map(topic::record)
                .fork(Kafka.sink(topic.producer()))) {
            for (Process worker : awaited) {
                await(() -> deliveriesBy(worker) > 0);
            }
            Topic.stop(feed);
            return from + feed.join().intValue();
        }
    }

    private long deliveriesBy(Process worker) throws Exception {
        if (!worker.isAlive()) {
            throw new AssertionError(
                    "a worker has died: " + worker.inputReader().readAllAsString());
        }
        Thread.sleep(100); // reading the log takes time from the workers
        String prefix = worker.pid() + " ";
        return Files.readAllLines(log).stream()
                .filter(line -> line.startsWith(prefix))
                .count();
    }

    private Process startWorker(Topic topic) throws Exception {
        List<String> options = List.of("-Xmx64m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
        workers.add(Host.java(Worker.class, options, topic.address(), topic.name(), log.toString())
                .redirectErrorStream(true)
                .start());
        return workers.getLast();
    }

    /// Works until its standard input ends.
    static final class Worker {
        static void main(String[] arguments) throws Exception {
            var settings =
                    new Topic(arguments[0], arguments[1]).eagerToRebalance().withProperty("session.timeout.ms", 3000);
            long pid = ProcessHandle.current().pid();
            try (OutputStream log = new FileOutputStream(arguments[2], true);
                    Running<?> run = Kafka.consume(
                                    settings,
                                    records -> records.mapParByKey(16, Received::key, record -> {
                                        Thread.sleep(1);
                                        log.write((pid + " " + record.value() + "\n").getBytes(US_ASCII));
                                        return record.offset();
                                    }))
                            .fork(Sink.drain())) {
                System.in.readAllBytes();
                Topic.stop(run);
            }
        }
    }
}
