package dev.runnel.servers;

import java.io.IOException;
import java.io.PrintStream;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;

/// A Kafka broker in a JVM of its own. It starts on first use, and stops when this JVM exits.
///
/// A module that uses it declares `kafka_2.13`, so that those which use only [Postgres] are spared its jars.
public final class Broker {
    private static Optional<Broker> shared = Optional.empty();

    private final Path folder = Files.createTempDirectory("runnel-kafka");
    private final String address = "127.0.0.1:" + Host.freePort();
    private Optional<Process> process = Optional.empty();

    private Broker() throws IOException {
        Files.writeString(folder.resolve("server.properties"), configuration(address, "127.0.0.1:" + Host.freePort()));
        Host.removeAtExit(
                () -> process.ifPresent(it -> it.destroyForcibly().onExit().join()), folder);
    }

    private static String configuration(String broker, String controller) {
        return """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
            advertised.listeners=PLAINTEXT://%1$s
            controller.quorum.voters=1@%2$s
            controller.listener.names=CONTROLLER
            log.dirs=data
            log.cleaner.dedupe.buffer.size=2097152
            auto.create.topics.enable=false
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=1
            group.initial.rebalance.delay.ms=0
            group.min.session.timeout.ms=500
            group.consumer.heartbeat.interval.ms=200
            group.consumer.min.heartbeat.interval.ms=200
            broker.heartbeat.interval.ms=200
            broker.session.timeout.ms=4000
            """.formatted(broker, controller);
    }

    /// The broker of this JVM.
    public static synchronized Broker shared() throws IOException {
        if (shared.isEmpty()) {
            Broker broker = new Broker();
            broker.start();
            shared = Optional.of(broker);
        }
        return shared.get();
    }

    /// Its host and port.
    public String address() {
        return address;
    }

    /// A new client, for the caller to close.
    public Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", address));
    }

    /// Creates a topic, and returns its name.
    public String newTopic(int partitions) throws InterruptedException, ExecutionException {
        String name = "topic-" + UUID.randomUUID();
        createTopic(name, partitions);
        return name;
    }

    /// Creates the topic `name`, and waits until each of its partitions has a leader that answers.
    public void createTopic(String name, int partitions) throws InterruptedException, ExecutionException {
        try (Admin admin = admin()) {
            admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1)))
                    .all()
                    .get();
            while (!admin.listTopics().names().get().contains(name)) {
                Thread.sleep(10);
            }
            admin.listOffsets(IntStream.range(0, partitions)
                            .boxed()
                            .collect(Collectors.toMap(it -> new TopicPartition(name, it), _ -> OffsetSpec.latest())))
                    .all()
                    .get();
        }
    }

    /// Shuts it down, and waits for that.
    public void stop() throws InterruptedException {
        process.orElseThrow().toHandle().destroy();
        process.orElseThrow().waitFor();
    }

    /// Starts it with the data that it had, and waits until it listens.
    public void start() throws IOException {
        Path log = folder.resolve("log");
        Process started = Host.java(Main.class, List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process = Optional.of(started);
        URI listener = URI.create("tcp://" + address);
        while (started.isAlive()) {
            try (Socket _ = new Socket(listener.getHost(), listener.getPort())) {
                return;
            } catch (ConnectException _) {
                LockSupport.parkNanos(20_000_000);
            }
        }
        throw new IOException("the broker did not start:\n" + Files.readString(log));
    }

    /// Does what Kafka's scripts `kafka-storage format` and `kafka-server-start` do.
    static final class Main {
        static void main() throws Exception {
            Thread.ofPlatform().daemon().start(Host::haltWithParent);
            if (!Files.exists(Path.of("data"))) {
                String[] format = {"format", "--cluster-id=" + Uuid.randomUuid(), "--config=server.properties"};
                Class.forName("kafka.tools.StorageTool")
                        .getMethod("execute", String[].class, PrintStream.class)
                        .invoke(null, format, System.out);
            }
            Object arguments = new String[] {"server.properties"};
            Class.forName("kafka.Kafka").getMethod("main", String[].class).invoke(null, arguments);
        }
    }
}
