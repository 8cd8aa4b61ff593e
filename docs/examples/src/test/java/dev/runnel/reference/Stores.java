package dev.runnel.reference;

import dev.runnel.io.jdbc.Jdbc;
import dev.runnel.kafka.Kafka;

class Stores {
    private static final String CALLS = "No; each call that waits for the server gets a virtual thread";
    private static final String SENDING = "Upstream; the Kafka client has a thread of its own";
    private static final String IN_FLIGHT = "8,193 elements";

    @Entry(
            of = Jdbc.class,
            forks = CALLS,
            readsAhead = "One fetch, of 1,000 rows by default",
            example = "Databases.query")
    static void jdbcQuery() {}

    @Entry(
            of = Jdbc.class,
            forks = CALLS,
            readsAhead = "One batch, of 1,000 elements by default",
            example = "Databases.batch")
    static void jdbcBatch() {}

    @Entry(
            of = Kafka.class,
            forks = "A thread that polls",
            readsAhead = "Five polls, which is 10,000 records by default",
            example = "Topics.consume")
    static void kafkaConsume() {}

    @Entry(of = Kafka.class, forks = SENDING, readsAhead = IN_FLIGHT, example = "Topics.relay")
    static void kafkaSend() {}

    @Entry(of = Kafka.class, forks = SENDING, readsAhead = IN_FLIGHT, example = "Topics.produce")
    static void kafkaSink() {}
}
