package dev.runnel.kafka;

import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/// What one poll returned for one partition.
record Polled<K, V>(Assignment assignment, List<ConsumerRecord<K, V>> records) {
    /// Returns null if the partition has been taken away since.
    @Nullable
    Received<K, V> deliver(ConsumerRecord<K, V> record) {
        Offset offset = assignment.deliver(record.offset());
        return offset == null ? null : new Received<>(record, offset);
    }
}
