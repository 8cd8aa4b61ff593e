package dev.runnel.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.RecordDeserializationException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Test;

class FailureTest {
    private static Stream<Offset> consume(ConsumerSettings<Integer, Integer> settings) {
        return Kafka.consume(settings, records -> records.map(Received::offset));
    }

    private static ProducerSettings<byte[], byte[]> bytes(Topic topic) {
        return ProducerSettings.of(topic.address(), ByteArraySerializer::new, ByteArraySerializer::new);
    }

    private static Stream<ProducerRecord<byte[], byte[]>> ofSizes(Topic topic, Integer... sizes) {
        return Stream.of(sizes).map(size -> new ProducerRecord<>(topic.name(), new byte[size]));
    }

    private static ServerSocket silentServer() throws Exception {
        return new ServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"));
    }

    @Test
    void aWrongAddressIsNamed() throws Exception {
        try (ServerSocket silent = silentServer()) {
            Topic topic = new Topic("127.0.0.1:" + silent.getLocalPort(), "orders");
            assertThatThrownBy(consume(topic.consumer().withBrokerTimeout(Duration.ofMillis(200)))::runDrain)
                    .hasMessage("Kafka at " + topic.address() + " did not answer within PT0.2S");
            var sink = Kafka.sink(topic.producer().withProperty("max.block.ms", 200));
            assertThatThrownBy(() -> Stream.range(0, 10_000).map(topic::record).run(sink))
                    .hasMessageContaining("topic orders for Kafka at " + topic.address());
        }
        assertThatThrownBy(consume(new Topic("127.0.0.1:port", "orders").consumer())::runDrain)
                .hasMessageContaining("127.0.0.1:port");
    }

    @Test
    void waitingForABrokerCanBeCancelled() throws Exception {
        for (boolean consuming : List.of(true, false)) {
            try (ServerSocket silent = silentServer()) {
                Topic topic = new Topic("127.0.0.1:" + silent.getLocalPort(), "orders");
                try (Running<?> run = consuming
                                ? consume(topic.consumer().withBrokerTimeout(Duration.ofHours(1)))
                                        .fork(Sink.drain())
                                : Stream.of(topic.record(1))
                                        .fork(Kafka.sink(topic.producer()
                                                .withProperty("max.block.ms", 3_600_000)
                                                .withProperty("request.timeout.ms", 3_600_000)));
                        Socket _ = silent.accept()) {
                    assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);
                }
            }
        }
    }

    @Test
    void anInterruptOfTheCallerDoesNotLeaveTheProducerClosing() throws Exception {
        Thread caller = Thread.currentThread();
        AtomicBoolean closed = new AtomicBoolean();
        Serializer<byte[]> slowToClose = new ByteArraySerializer() {
            @Override
            public void close() {
                caller.interrupt();
                Utils.sleep(200);
                closed.set(true);
            }
        };
        var settings = ProducerSettings.of(Topic.of(1, 0).address(), () -> slowToClose, ByteArraySerializer::new);

        var _ = catchThrowable(
                () -> Stream.<ProducerRecord<byte[], byte[]>>empty().run(Kafka.sink(settings)));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(closed).isTrue();
    }

    @Test
    void aMissingTopicIsNamed() throws Exception {
        Topic topic = new Topic(Topic.of(1, 0).address(), "absent");
        assertThatThrownBy(consume(topic.consumer().withBrokerTimeout(Duration.ofSeconds(3)))::runDrain)
                .hasMessageEndingWith("has no topic absent");
    }

    @Test
    void aRecordThatCannotBeDeserialisedIsNamedAfterThoseBeforeIt() throws Exception {
        Topic topic = Topic.of(1, 0);
        ofSizes(topic, 4, 4, 3, 4).run(Kafka.sink(bytes(topic)));
        List<Long> seen = new ArrayList<>();
        assertThatThrownBy(() -> consume(topic.consumer()).map(Offset::value).runForEach(seen::add))
                .isInstanceOf(RecordDeserializationException.class)
                .hasMessageContaining(topic.name() + "-0 at offset 2");
        assertThat(seen).containsExactly(0L, 1L);
        assertThat(topic.committed()).isEqualTo(2);
    }

    @Test
    void anInterruptedCallerStillCommits() throws Exception {
        Topic topic = Topic.of(1, 10);
        assertThatThrownBy(() -> consume(topic.consumer())
                        .drop(3)
                        .runForEach(_ -> Thread.currentThread().interrupt()))
                .isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(topic.committed()).isEqualTo(4);
    }

    @Test
    void aSendThatTheBrokerRefusesFailsTheSinkWhileUpstreamIsQuiet() throws Exception {
        Topic topic = Topic.of(1, 0);
        var sink = Kafka.sink(bytes(topic).withProperty("max.request.size", 3_000_000));
        assertThatThrownBy(
                        () -> ofSizes(topic, 2_000_000).concat(Stream.never()).run(sink))
                .hasMessageContaining(topic.name())
                .hasCauseInstanceOf(RecordTooLargeException.class);
    }

    @Test
    void nothingIsEmittedOrSentAfterASendThatFailed() throws Exception {
        Topic topic = Topic.of(1, 0);
        List<Integer> acknowledged = new ArrayList<>();
        assertThatThrownBy(() -> ofSizes(topic, 4, 2_000_000, 4)
                        .via(Kafka.<ProducerRecord<byte[], byte[]>, byte[], byte[]>send(bytes(topic), record -> record))
                        .runForEach(record -> acknowledged.add(record.value().length)))
                .hasCauseInstanceOf(RecordTooLargeException.class);
        assertThat(acknowledged).containsExactly(4);
        topic.append(7, 8);
        assertThat(values(topic, 2)).containsExactly(0, 7);
    }

    @Test
    void whatCameBeforeAFailureUpstreamIsSent() throws Exception {
        Topic topic = Topic.of(1, 0);
        RuntimeException failure = new RuntimeException();
        var sink = Kafka.sink(topic.producer().withProperty("linger.ms", 200));
        assertThatThrownBy(() -> Stream.range(0, 3)
                        .concat(Stream.fail(failure))
                        .map(topic::record)
                        .run(sink))
                .isSameAs(failure);
        topic.append(7, 10);
        assertThat(values(topic, 3)).containsExactly(0, 1, 2);
    }

    @Test
    void settingsThatWouldLoseRecordsAreRefused() {
        Topic topic = new Topic("127.0.0.1:1", "never-opened");
        assertThatThrownBy(() -> topic.consumer().withProperty("enable.auto.commit", "true"))
                .hasMessageStartingWith("enable.auto.commit must be false");
        assertThatThrownBy(() -> topic.producer().withProperty("acks", 0)).hasMessageStartingWith("acks must not be 0");
        assertThatThrownBy(() -> topic.consumer().withCommitInterval(Duration.ZERO))
                .hasMessageStartingWith("interval must be positive");
        assertThatThrownBy(() -> new Topic(" ", "orders").consumer()).hasMessage("bootstrapServers must not be blank");
        assertThatThrownBy(() -> Kafka.consume(topic.consumer(), null)).hasMessage("pipeline must not be null");
    }

    private static List<Integer> values(Topic topic, int count) {
        List<Integer> values = new ArrayList<>();
        Kafka.consume(
                        topic.consumer(),
                        records -> records.tap(record -> values.add(record.value()))
                                .map(Received::offset))
                .take(count)
                .runDrain();
        return values;
    }
}
