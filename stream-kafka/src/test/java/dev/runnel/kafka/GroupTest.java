package dev.runnel.kafka;

import static dev.runnel.kafka.Topic.await;
import static dev.runnel.kafka.Topic.stop;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Running;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.RangeAssignor;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// Membership and rebalances.
class GroupTest {
    private final Queue<Integer> handled = new ConcurrentLinkedQueue<>();

    @Test
    void aSlowPipelineStaysInTheGroupAndReadsLittleAhead() throws Exception {
        Topic topic = Topic.of(1, 1000);
        AtomicInteger read = new AtomicInteger();
        Deserializer<Integer> counting = (_, _) -> read.getAndIncrement();
        var settings = ConsumerSettings.of(
                        topic.address(), topic.name(), List.of(topic.name()), IntegerDeserializer::new, () -> counting)
                .withProperty("max.poll.interval.ms", 1500)
                .withProperty("heartbeat.interval.ms", 100)
                .withProperty("max.poll.records", 10);
        List<Long> offsets = Kafka.consume(
                        settings,
                        records -> records.map(record -> {
                            if (record.value() == 0) {
                                Thread.sleep(3500);
                                assertThat(read).hasValueLessThanOrEqualTo(50);
                            }
                            return record.offset();
                        }))
                .map(Offset::value)
                .take(1000)
                .runCollect();
        assertThat(offsets).isEqualTo(Stream.range(0, 1000).map(Long::valueOf).runCollect());
        assertThat(topic.committed()).isEqualTo(1000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"cooperative", "eager", "consumer"})
    void membersThatJoinAndStopGracefullyRepeatNothing(String protocol) throws Exception {
        Topic topic = Topic.of(4, 0);
        var settings = (switch (protocol) {
                    case "cooperative" -> topic.eagerToRebalance();
                    case "eager" ->
                        topic.eagerToRebalance()
                                .withProperty("partition.assignment.strategy", List.of(RangeAssignor.class));
                    default -> topic.consumer().withProperty("group.protocol", "consumer");
                })
                .withCommitInterval(Duration.ofHours(1))
                .withHandoverTimeout(Duration.ofMinutes(1));
        Stream<Offset> member = Kafka.consume(
                settings,
                records -> records.mapPar(10, record -> {
                    Thread.sleep(20);
                    handled.add(record.value());
                    return record.offset();
                }));
        CountDownLatch firstWorks = new CountDownLatch(50);
        CountDownLatch secondWorks = new CountDownLatch(50);
        // Faster than a member, so that there are always records in its pipeline.
        try (Running<Long> feed = Stream.iterate(0, n -> n + 1)
                        .stoppable()
                        .throttle(700, Duration.ofSeconds(1))
                        .map(topic::record)
                        .fork(Kafka.sink(topic.producer()));
                Running<?> first = member.fork(Sink.forEach(_ -> firstWorks.countDown()))) {
            firstWorks.await();
            try (Running<?> second = member.fork(Sink.forEach(_ -> secondWorks.countDown()))) {
                secondWorks.await();
                stop(first);
                stop(feed);
                int sent = feed.join().intValue();
                await(() -> Set.copyOf(handled).size() == sent);
                stop(second);
                assertThat(handled).hasSize(sent);
                assertThat(topic.committed()).isEqualTo(sent);
            }
        }
    }

    @Test
    void aStuckMemberHandsOverWithoutCommittingWhatItHolds() throws Exception {
        Topic topic = Topic.of(2, 200);
        var settings = topic.eagerToRebalance().withHandoverTimeout(Duration.ofMillis(100));
        CountDownLatch stuck = new CountDownLatch(200);
        Stream<Offset> stuckMember = Kafka.consume(
                settings,
                records -> records.mapPar(200, record -> {
                    stuck.countDown();
                    new CountDownLatch(1).await();
                    return record.offset();
                }));
        try (Running<?> _ = stuckMember.fork(Sink.drain())) {
            stuck.await();
            Offset first = Kafka.consume(settings, records -> records.map(Received::offset))
                    .runHead()
                    .orElseThrow();
            assertThat(first.value()).isZero();
        }
        assertThat(topic.committed()).isEqualTo(1);
    }
}
