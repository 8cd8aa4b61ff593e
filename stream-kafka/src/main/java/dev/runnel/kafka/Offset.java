package dev.runnel.kafka;

import org.apache.kafka.common.TopicPartition;

/// The place of a [Received] record. A pipeline emits it to say that this record, and all earlier ones of its
/// partition, have been handled; or this one alone, under [ConsumerSettings#withOffsetsInAnyOrder].
public final class Offset {
    final Assignment assignment;

    /// How many records the assignment had delivered before. Offsets can have gaps; these have none.
    final long index;

    private final long value;

    Offset(Assignment assignment, long index, long value) {
        this.assignment = assignment;
        this.index = index;
        this.value = value;
    }

    /// The record's topic and partition.
    public TopicPartition partition() {
        return assignment.partition;
    }

    /// The record's offset in its partition.
    public long value() {
        return value;
    }

    @Override
    public String toString() {
        return partition() + "@" + value;
    }
}
