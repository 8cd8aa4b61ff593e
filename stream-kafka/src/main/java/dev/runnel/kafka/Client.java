package dev.runnel.kafka;

import static dev.runnel.kafka.Require.notBlank;
import static dev.runnel.kafka.Require.notNull;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.KafkaException;

/// The properties of a consumer or a producer. They may hold passwords, so it prints only its address.
record Client(Map<String, Object> properties) {
    static Client of(String bootstrapServers) {
        return new Client(
                Map.of(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, notBlank(bootstrapServers, "bootstrapServers")));
    }

    Client with(String name, Object value) {
        Map<String, Object> copy = new HashMap<>(properties);
        copy.put(notNull(name, "name"), notNull(value, "value"));
        return new Client(Map.copyOf(copy));
    }

    /// The client's own message for a bad address or property says only that it could not be constructed.
    <T> T open(Function<Map<String, Object>, T> constructor) {
        try {
            return constructor.apply(properties);
        } catch (KafkaException e) {
            throw failure("make a client", causeOf(e));
        }
    }

    KafkaException failure(String action, Throwable cause) {
        return new KafkaException("could not " + action + " for " + this + ": " + cause.getMessage(), cause);
    }

    static Throwable causeOf(Exception wrapper) {
        return wrapper.getCause() == null ? wrapper : wrapper.getCause();
    }

    @Override
    public String toString() {
        return "Kafka at " + properties.get(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG);
    }
}
