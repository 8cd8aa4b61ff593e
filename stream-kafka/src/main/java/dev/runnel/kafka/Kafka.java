package dev.runnel.kafka;

import static dev.runnel.kafka.Require.notNull;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.function.ThrowingFunction;
import org.apache.kafka.clients.producer.ProducerRecord;

/// Consumes and produces records with the official client. Each run has a client of its own.
public final class Kafka {
    private Kafka() {}

    /// Joins the consumer group, and runs `pipeline` on the records of this member's partitions, in each
    /// partition's order. The pipeline emits a record's [Received#offset] once it has been handled. That commits
    /// the record and all earlier ones of its partition, so a pipeline may leave offsets out. One that repeats or
    /// goes backwards fails the run. The result emits the same offsets.
    ///
    /// `mapParUnordered`, `groupByKey`, merges and a concurrent `flatMap` are refused unless the settings have
    /// `withOffsetsInAnyOrder()`.
    ///
    /// The records are open-ended: a graceful stop ends them, and commits all that the pipeline was given. They can
    /// be run only once, so put `retry` on the result. The pipeline may have no `tapSink`, `broadcast`,
    /// `partition`, `haltWhen` or `haltAfter`, which let an offset pass without its work. At most five polls are
    /// read ahead.
    public static <K, V> Stream<Offset> consume(
            ConsumerSettings<K, V> settings, ThrowingFunction<Stream<Received<K, V>>, Stream<Offset>> pipeline) {
        notNull(settings, "settings");
        notNull(pipeline, "pipeline");
        return Stream.unwrapScoped(scope -> new Consumption<>(settings, scope).through(pipeline));
    }

    /// Sends a record for each element, and emits the element once the broker has acknowledged that record and all
    /// earlier ones. If a send fails, so does the stream. Upstream runs on a fork, at most 8,193 elements ahead.
    public static <A, K, V> Pipeline<A, A> send(
            ProducerSettings<K, V> settings, ThrowingFunction<? super A, ProducerRecord<K, V>> toRecord) {
        notNull(settings, "settings");
        notNull(toRecord, "toRecord");
        return Pipeline.<A, A>fromFunction(elements ->
                Stream.unwrapScoped(scope -> new Production<>(settings, scope).acknowledged(elements, toRecord)));
    }

    /// Sends each record as [#send] does, and ends with their number once all have been acknowledged.
    public static <K, V> Sink<ProducerRecord<K, V>, Long> sink(ProducerSettings<K, V> settings) {
        Pipeline<ProducerRecord<K, V>, ProducerRecord<K, V>> send = send(settings, record -> record);
        return send.into(Sink.count());
    }
}
