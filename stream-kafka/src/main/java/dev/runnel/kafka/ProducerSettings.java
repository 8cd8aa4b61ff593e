package dev.runnel.kafka;

import static dev.runnel.kafka.Require.notNull;

import java.util.function.Supplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.Serializer;

/// Where [Kafka#send] and [Kafka#sink] write, and how. It is immutable.
public final class ProducerSettings<K, V> {
    final Client client;
    private final Supplier<? extends Serializer<K>> keys;
    private final Supplier<? extends Serializer<V>> values;

    private ProducerSettings(
            Client client, Supplier<? extends Serializer<K>> keys, Supplier<? extends Serializer<V>> values) {
        this.client = client;
        this.keys = keys;
        this.values = values;
    }

    /// The client's defaults: every replica in sync acknowledges, and a retry neither repeats nor reorders. Each
    /// run makes, configures and closes serializers of its own.
    public static <K, V> ProducerSettings<K, V> of(
            String bootstrapServers, Supplier<? extends Serializer<K>> keys, Supplier<? extends Serializer<V>> values) {
        return new ProducerSettings<>(Client.of(bootstrapServers), notNull(keys, "keys"), notNull(values, "values"));
    }

    /// A copy with a property of the client. `acks` cannot be 0.
    public ProducerSettings<K, V> withProperty(String name, Object value) {
        Require.that(
                !(ProducerConfig.ACKS_CONFIG.equals(name)
                        && String.valueOf(value).strip().equals("0")),
                "acks must not be 0, or a lost record would count as sent");
        return new ProducerSettings<>(client.with(name, value), keys, values);
    }

    Producer<K, V> open() {
        return client.open(properties -> {
            Serializer<K> key = keys.get();
            Serializer<V> value = values.get();
            key.configure(properties, true);
            value.configure(properties, false);
            return new KafkaProducer<>(properties, key, value);
        });
    }
}
