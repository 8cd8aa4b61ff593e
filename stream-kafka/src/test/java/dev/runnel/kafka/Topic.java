package dev.runnel.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.servers.Broker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.IntegerSerializer;

/// A topic of numbers, each with its remainder by [#KEYS] as its key, and a group of the same name.
record Topic(String address, String name) {
    static final int KEYS = 100;

    static Topic of(int partitions, int records) throws Exception {
        Topic topic = new Topic(Broker.shared().address(), Broker.shared().newTopic(partitions));
        topic.append(0, records);
        return topic;
    }

    void append(int from, int until) {
        assertThat(Stream.range(from, until).map(this::record).run(Kafka.sink(producer())))
                .isEqualTo(until - from);
    }

    ProducerRecord<Integer, Integer> record(int number) {
        return new ProducerRecord<>(name, number % KEYS, number);
    }

    ProducerSettings<Integer, Integer> producer() {
        return ProducerSettings.of(address, IntegerSerializer::new, IntegerSerializer::new);
    }

    ConsumerSettings<Integer, Integer> consumer() {
        return ConsumerSettings.of(address, name, List.of(name), IntegerDeserializer::new, IntegerDeserializer::new)
                .withProperty("fetch.max.wait.ms", 50)
                .withCommitInterval(Duration.ofMillis(50));
    }

    /// For the classic protocol, in which a member hears of a rebalance at its next heartbeat.
    ConsumerSettings<Integer, Integer> eagerToRebalance() {
        return consumer().withProperty("heartbeat.interval.ms", 100);
    }

    /// How many records the group has committed, in all partitions.
    long committed() throws Exception {
        try (Admin admin = Broker.shared().admin()) {
            return admin.listConsumerGroupOffsets(name).partitionsToOffsetAndMetadata().get().values().stream()
                    .mapToLong(OffsetAndMetadata::offset)
                    .sum();
        }
    }

    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }

    static void stop(Running<?> run) {
        assertThat(run.stop(Duration.ofSeconds(60))).isInstanceOf(Exit.Success.class);
    }
}
