package dev.runnel.kafka;

import static dev.runnel.kafka.Require.notBlank;
import static dev.runnel.kafka.Require.notNull;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.CooperativeStickyAssignor;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.Deserializer;

/// What [Kafka#consume] reads, and how. It is immutable.
public final class ConsumerSettings<K, V> {
    record Times(Duration commitInterval, Duration handoverTimeout, Duration brokerTimeout) {}

    /// Each poll wakes the pipeline's thread, and a slow pipeline is no reason to keep polls small.
    private static final int RECORDS_PER_POLL = 2000;

    final Client client;
    final List<String> topics;
    final Times times;
    final boolean anyOrder;
    private final Supplier<? extends Deserializer<K>> keys;
    private final Supplier<? extends Deserializer<V>> values;

    private ConsumerSettings(
            Client client,
            List<String> topics,
            Times times,
            boolean anyOrder,
            Supplier<? extends Deserializer<K>> keys,
            Supplier<? extends Deserializer<V>> values) {
        this.client = client;
        this.topics = topics;
        this.times = times;
        this.anyOrder = anyOrder;
        this.keys = keys;
        this.values = values;
    }

    /// Reads `topics` as a member of `group`. Each run makes, configures and closes deserializers of its own.
    ///
    /// Unlike the client, a new group starts at the earliest record, records of aborted transactions are left out,
    /// and a missing topic is not created.
    public static <K, V> ConsumerSettings<K, V> of(
            String bootstrapServers,
            String group,
            List<String> topics,
            Supplier<? extends Deserializer<K>> keys,
            Supplier<? extends Deserializer<V>> values) {
        Require.that(!notNull(topics, "topics").isEmpty(), "topics must not be empty");
        topics.forEach(topic -> notBlank(topic, "each of topics"));
        Client client = Client.of(bootstrapServers)
                .with(ConsumerConfig.GROUP_ID_CONFIG, notBlank(group, "group"))
                .with(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false)
                .with(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "earliest")
                .with(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed")
                .with(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, RECORDS_PER_POLL)
                .with(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
        Times times = new Times(Duration.ofSeconds(1), Duration.ofSeconds(5), Duration.ofSeconds(15));
        return new ConsumerSettings<>(
                client, List.copyOf(topics), times, false, notNull(keys, "keys"), notNull(values, "values"));
    }

    /// A copy with a property of the client. `enable.auto.commit` cannot be turned on.
    public ConsumerSettings<K, V> withProperty(String name, Object value) {
        Require.that(
                !ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG.equals(name)
                        || String.valueOf(value).equalsIgnoreCase("false"),
                "enable.auto.commit must be false, or records would be committed before they are handled");
        return new ConsumerSettings<>(client.with(name, value), topics, times, anyOrder, keys, values);
    }

    /// A copy that commits once every `interval`. The default is 1 s.
    public ConsumerSettings<K, V> withCommitInterval(Duration interval) {
        return with(new Times(timeSpan(interval, "interval"), times.handoverTimeout, times.brokerTimeout));
    }

    /// A copy that waits at most `timeout` for the records in the pipeline, before it gives their partition to
    /// another member. Those that take longer are repeated there. The default is 5 s; keep it below
    /// `max.poll.interval.ms`.
    public ConsumerSettings<K, V> withHandoverTimeout(Duration timeout) {
        return with(new Times(times.commitInterval, timeSpan(timeout, "timeout"), times.brokerTimeout));
    }

    /// A copy that waits at most `timeout` for a broker, to find the topics at the start and to commit at the end.
    /// The default is 15 s. In between, a run waits for a broker as long as it takes.
    public ConsumerSettings<K, V> withBrokerTimeout(Duration timeout) {
        return with(new Times(times.commitInterval, times.handoverTimeout, timeSpan(timeout, "timeout")));
    }

    /// A copy for a pipeline that emits every record's offset, in any order. Each then commits only its own record,
    /// so the commit stands still at one that is left out.
    public ConsumerSettings<K, V> withOffsetsInAnyOrder() {
        return new ConsumerSettings<>(client, topics, times, true, keys, values);
    }

    private ConsumerSettings<K, V> with(Times changed) {
        return new ConsumerSettings<>(client, topics, changed, anyOrder, keys, values);
    }

    private static Duration timeSpan(Duration duration, String name) {
        Require.that(
                notNull(duration, name).isPositive() && duration.compareTo(Duration.ofDays(1)) <= 0,
                name + " must be positive and at most a day, but is " + duration);
        return duration;
    }

    Consumer<K, V> open() {
        return cooperative().open(properties -> {
            Deserializer<K> key = keys.get();
            Deserializer<V> value = values.get();
            key.configure(properties, true);
            value.configure(properties, false);
            return new KafkaConsumer<>(properties, key, value);
        });
    }

    /// Has a rebalance take away only the partitions that move. The newer group protocol always does.
    private Client cooperative() {
        String strategy = ConsumerConfig.PARTITION_ASSIGNMENT_STRATEGY_CONFIG;
        Object protocol = client.properties().getOrDefault(ConsumerConfig.GROUP_PROTOCOL_CONFIG, "classic");
        return client.properties().containsKey(strategy) || !protocol.toString().equalsIgnoreCase("classic")
                ? client
                : client.with(strategy, List.of(CooperativeStickyAssignor.class));
    }
}
