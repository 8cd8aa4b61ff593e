package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.jdbc.Commit;
import dev.runnel.io.jdbc.Jdbc;
import dev.runnel.kafka.ConsumerSettings;
import dev.runnel.kafka.Kafka;
import dev.runnel.kafka.Offset;
import dev.runnel.kafka.ProducerSettings;
import dev.runnel.kafka.Received;
import dev.runnel.servers.Broker;
import dev.runnel.servers.Postgres;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

final class RecipeWorker {
    private RecipeWorker() {}

    static void worker() throws Exception {
        DataSource database = Postgres.dataSource(Postgres.url());
        Postgres.execute(database, "create table invoice (id text primary key, cents int)");
        Jdbc db = Jdbc.on(database);
        String servers = Broker.shared().address();
        Broker.shared().createTopic("purchases", 2);
        Stream.of(purchase("p1", "tea"), purchase("p2", "milk"), purchase("p1", "tea"))
                .run(Kafka.sink(ProducerSettings.of(servers, StringSerializer::new, StringSerializer::new)));
        // #region worker
        record Invoice(String id, int cents, Offset offset) {}

        Sink<Invoice, Long> save = db.batch(
                "insert into invoice values (?, ?) on conflict (id) do nothing", Commit.AT_END, (insert, invoice) -> {
                    insert.setString(1, invoice.id());
                    insert.setInt(2, invoice.cents());
                });
        var purchases = ConsumerSettings.of(
                servers, "invoicing", List.of("purchases"), StringDeserializer::new, StringDeserializer::new);

        Stream<Offset> worker = Kafka.consume(
                purchases,
                records -> records.mapParByKey(
                                200, Received::key, it -> new Invoice(it.key(), priceOf(it.value()), it.offset()))
                        .groupedWithin(500, Duration.ofMillis(200))
                        .tap(batch -> Stream.fromIterable(batch).run(save))
                        .mapConcat(batch -> batch)
                        .map(Invoice::offset));

        worker.take(3).runDrain(); // a service would fork it, and stop it at shutdown
        db.query("select id || ' costs ' || cents from invoice order by id", row -> row.getString(1))
                .runForEach(IO::println);
        // #endregion
    }

    private static ProducerRecord<String, String> purchase(String id, String item) {
        return new ProducerRecord<>("purchases", id, item);
    }

    private static int priceOf(String item) {
        return 100 * item.length();
    }
}
