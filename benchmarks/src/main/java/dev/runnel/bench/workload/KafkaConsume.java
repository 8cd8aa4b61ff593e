package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.kafka.ConsumerSettings;
import dev.runnel.kafka.Kafka;
import dev.runnel.kafka.ProducerSettings;
import dev.runnel.kafka.Received;
import dev.runnel.servers.Broker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.LongAdder;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.IntegerDeserializer;
import org.apache.kafka.common.serialization.IntegerSerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/// Reads records of 100 bytes with 1,000 keys from one partition of a broker on loopback, beside a bare poll loop that
/// commits automatically and has the same size of polls and isolation level. Each call joins a new group and leaves it.
/// It returns the mean size of a value.
public abstract class KafkaConsume extends Workload {
    /// Tells a fork of the broker and the topic that its parent has made.
    private static final String SOURCE_PROPERTY = "runnel.bench.kafka";

    /// Records left unread, so that no call ends by waiting for a fetch at the end of the topic.
    private static final int SPARE = 50_000;

    private String address = "";
    private String topic = "";

    KafkaConsume(double target) {
        super(target);
    }

    /// The warm-up is long because compiling the client takes a core for about ten seconds, which the loop can
    /// spare and a run on two threads cannot.
    @Warmup(iterations = 12, time = 1)
    @Measurement(iterations = 4, time = 1)
    public static class Poll extends KafkaConsume {
        public Poll() {
            super(0.9);
        }

        @Override
        public int elements() {
            return size * 100;
        }

        @Benchmark
        public long runnel() {
            long[] bytes = {0};
            Kafka.consume(
                            settings(),
                            records -> records.map(record -> {
                                bytes[0] += record.value().length();
                                return record.offset();
                            }))
                    .take(elements())
                    .runDrain();
            return bytes[0] / elements();
        }

        @Benchmark
        public long baseline() throws InterruptedException {
            return pollLoop(elements(), 0);
        }
    }

    /// A blocking call of 5 ms for each record. The loop gets a hundredth of the records, or it would take minutes.
    @Warmup(iterations = 2, time = 1)
    @Measurement(iterations = 2, time = 1)
    public static class SlowCall extends KafkaConsume {
        private static final int CALL_MILLIS = 5;

        public SlowCall() {
            super(100);
        }

        @Override
        public int elements() {
            return size * 4;
        }

        private int elementsOfLoop() {
            return Math.max(1, elements() / 100);
        }

        @Override
        public double nanos(RunResult result) {
            boolean loop = result.getParams().getBenchmark().endsWith("baseline");
            return median(result.getPrimaryResult()) / (loop ? elementsOfLoop() : elements());
        }

        @Benchmark
        public long runnel() {
            LongAdder bytes = new LongAdder();
            Kafka.consume(
                            settings(),
                            records -> records.take(elements()).mapParByKey(200, Received::key, record -> {
                                Thread.sleep(CALL_MILLIS);
                                bytes.add(record.value().length());
                                return record.offset();
                            }))
                    .runDrain();
            return bytes.sum() / elements();
        }

        @Benchmark
        public long baseline() throws InterruptedException {
            return pollLoop(elementsOfLoop(), CALL_MILLIS);
        }
    }

    ConsumerSettings<Integer, String> settings() {
        return ConsumerSettings.of(
                address,
                UUID.randomUUID().toString(),
                List.of(topic),
                IntegerDeserializer::new,
                StringDeserializer::new);
    }

    long pollLoop(int count, int callMillis) throws InterruptedException {
        Map<String, Object> properties = Map.of(
                "bootstrap.servers",
                address,
                "group.id",
                UUID.randomUUID().toString(),
                "auto.offset.reset",
                "earliest",
                "isolation.level",
                "read_committed",
                "max.poll.records",
                2000);
        try (Consumer<Integer, String> consumer =
                new KafkaConsumer<>(properties, new IntegerDeserializer(), new StringDeserializer())) {
            consumer.subscribe(List.of(topic));
            long bytes = 0;
            for (int left = count; ; ) {
                for (ConsumerRecord<Integer, String> record : consumer.poll(Duration.ofSeconds(1))) {
                    if (callMillis > 0) {
                        Thread.sleep(callMillis);
                    }
                    bytes += record.value().length();
                    if (--left == 0) {
                        return bytes / count;
                    }
                }
            }
        }
    }

    @Override
    public boolean needsServer() {
        return true;
    }

    @Override
    public void configure(ChainedOptionsBuilder settings) {
        settings.jvmArgsAppend("-D" + SOURCE_PROPERTY + "=" + address + "/" + topic);
    }

    @Override
    protected void prepare() throws IOException {
        String[] source = System.getProperty(SOURCE_PROPERTY, "").split("/", -1);
        if (source.length == 2) {
            address = source[0];
            topic = source[1];
            return;
        }
        address = Broker.shared().address();
        try {
            topic = Broker.shared().newTopic(1);
        } catch (InterruptedException | ExecutionException e) {
            throw new IOException(e);
        }
        String value = "x".repeat(100);
        Stream.range(0, elements() + SPARE)
                .map(n -> new ProducerRecord<>(topic, n % 1000, value))
                .run(Kafka.sink(ProducerSettings.of(address, IntegerSerializer::new, StringSerializer::new)));
    }
}
