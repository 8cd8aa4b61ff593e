package dev.runnel.kafka;

import static dev.runnel.kafka.Topic.await;
import static dev.runnel.kafka.Topic.stop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.servers.Broker;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Isolated
class RestartTest {
    @Test
    void runsOutliveARestartOfTheBrokerButCannotStopCleanlyDuringIt() throws Exception {
        Topic topic = Topic.of(1, 0);
        Topic other = Topic.of(1, 1);
        StreamQueue<Integer> input = new StreamQueue<>(BufferStrategy.unbounded());
        Queue<Integer> handled = new ConcurrentLinkedQueue<>();
        CountDownLatch uncommitted = new CountDownLatch(1);
        var impatient =
                other.consumer().withCommitInterval(Duration.ofHours(1)).withBrokerTimeout(Duration.ofSeconds(2));
        try (Running<Long> producer = Stream.fromQueue(input).map(topic::record).fork(Kafka.sink(topic.producer()));
                Running<?> consumer = Kafka.consume(
                                topic.eagerToRebalance(),
                                records -> records.tap(record -> handled.add(record.value()))
                                        .map(Received::offset))
                        .fork(Sink.drain());
                Running<?> unlucky = Kafka.consume(impatient, records -> records.map(Received::offset))
                        .fork(Sink.forEach(_ -> uncommitted.countDown()))) {
            Stream.range(0, 100).runForEach(input::offer);
            await(() -> handled.size() == 100);
            uncommitted.await();

            Broker.shared().stop();
            try {
                Stream.range(100, 200).runForEach(input::offer);
                assertThat(unlucky.stop(Duration.ofSeconds(60)))
                        .isInstanceOfSatisfying(
                                Exit.Failure.class,
                                failure -> assertThat(failure.cause())
                                        .hasMessageContaining(
                                                "could not commit the last offsets for Kafka at " + topic.address()));
            } finally {
                Broker.shared().start();
            }

            input.end();
            assertThat(producer.join()).isEqualTo(200);
            await(() -> topic.committed() == 200);
            stop(consumer);
        }
        assertThat(handled.stream().distinct().toList())
                .isEqualTo(Stream.range(0, 200).runCollect());
    }

    /// No other test runs beside this class, so any such thread is a leak.
    @AfterEach
    void noThreadOfAClientIsLeft() {
        assertThat(Thread.getAllStackTraces().keySet())
                .map(Thread::getName)
                .noneMatch(name -> name.matches("runnel-kafka|kafka-(producer|coordinator).*"));
    }
}
