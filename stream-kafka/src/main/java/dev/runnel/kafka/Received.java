package dev.runnel.kafka;

import org.apache.kafka.clients.consumer.ConsumerRecord;

/// A record from [Kafka#consume], with the offset to emit once it has been handled.
///
/// @param record the client's record, with its headers and timestamp
/// @param offset what commits it
public record Received<K, V>(ConsumerRecord<K, V> record, Offset offset) {
    /// The key, which is null if the record has none.
    public K key() {
        return record.key();
    }

    /// The value, which is null for a tombstone.
    public V value() {
        return record.value();
    }
}
