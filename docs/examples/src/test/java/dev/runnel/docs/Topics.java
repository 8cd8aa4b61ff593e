package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.kafka.ConsumerSettings;
import dev.runnel.kafka.Kafka;
import dev.runnel.kafka.Offset;
import dev.runnel.kafka.ProducerSettings;
import dev.runnel.kafka.Received;
import dev.runnel.runtime.Running;
import dev.runnel.servers.Broker;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

final class Topics {
    private static String address = "";

    private Topics() {}

    static void produce() throws Exception {
        String servers = servers();
        // #region produce
        var producer = ProducerSettings.of(servers, StringSerializer::new, StringSerializer::new);

        long sent = Stream.of("tea", "milk")
                .map(item -> new ProducerRecord<>("wishes", "ada", item))
                .run(Kafka.sink(producer));
        IO.println(sent);
        // #endregion
    }

    static void consume() throws Exception {
        String servers = servers();
        // #region consume
        var orders = ConsumerSettings.of(
                servers, "billing", List.of("orders"), StringDeserializer::new, StringDeserializer::new);

        Stream<Offset> billing = Kafka.consume(
                orders,
                records -> records.mapParByKey(200, Received::key, order -> {
                    IO.println("charge " + order.key() + " for " + order.value()); // any blocking call
                    return order.offset();
                }));

        billing.take(2).runDrain(); // a service would leave out the take
        // #endregion
    }

    static void batches() throws Exception {
        var orders = orders("archive");
        CountDownLatch shutdown = new CountDownLatch(2);
        // #region batches
        Stream<Offset> archive = Kafka.consume(
                orders,
                records -> records.tap(_ -> shutdown.countDown())
                        .groupedWithin(500, Duration.ofMinutes(1))
                        .tap(batch -> IO.println("save " + batch.size() + " orders"))
                        .mapConcat(batch -> batch)
                        .map(Received::offset));

        try (Running<?> run = archive.fork(Sink.drain())) {
            shutdown.await();
            run.stop(Duration.ofSeconds(20)); // saves the open batch, and commits it
        }
        // #endregion
    }

    static void relay() throws Exception {
        var orders = orders("shipping");
        var producer = ProducerSettings.of(servers(), StringSerializer::new, StringSerializer::new);
        // #region relay
        Stream<Offset> relay = Kafka.consume(
                orders,
                records -> records.via(Kafka.send(
                                producer,
                                (Received<String, String> order) ->
                                        new ProducerRecord<>("parcels", order.key(), order.value())))
                        .map(Received::offset));

        IO.println(relay.take(2).runCollect());
        // #endregion
    }

    private static ConsumerSettings<String, String> orders(String group) throws Exception {
        return ConsumerSettings.of(
                servers(), group, List.of("orders"), StringDeserializer::new, StringDeserializer::new);
    }

    private static String servers() throws Exception {
        if (address.isEmpty()) {
            address = Broker.shared().address();
            for (String topic : List.of("wishes", "orders", "parcels")) {
                Broker.shared().createTopic(topic, 1);
            }
            Stream.of("tea", "milk")
                    .map(item -> new ProducerRecord<>("orders", "ada", item))
                    .run(Kafka.sink(ProducerSettings.of(address, StringSerializer::new, StringSerializer::new)));
        }
        return address;
    }
}
