package dev.runnel.io.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Eventually;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/// Servers and plain sockets on loopback. A test fails if it leaves a failure unread, or a socket or Reactor behind.
@Timeout(40)
abstract class NetFixture {
    final BlockingQueue<Throwable> failures = new LinkedBlockingQueue<>();
    final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    final Endpoint anyPort = reporting(Endpoint.loopback(0));
    Reactor reactor;

    private final List<AutoCloseable> owned = new ArrayList<>();
    private Set<Object> before;

    /// The JDK opens a socket of its own on first use, and keeps it.
    @BeforeAll
    static void warm() throws IOException {
        try (TcpServer server = Tcp.serve(0, _ -> {})) {
            Tcp.connect(Endpoint.of(server.address())).close();
        }
    }

    @BeforeEach
    void start() throws IOException {
        before = open();
        reactor = Reactor.start(Demultiplexer.open(), failures::add);
    }

    @AfterEach
    void finish() throws Exception {
        List<Throwable> unread = List.copyOf(failures);
        for (AutoCloseable resource : owned.reversed()) {
            resource.close();
        }
        reactor.close();
        assertThat(unread).isEmpty();
        Eventually.holds(() -> before.containsAll(open()));
    }

    Endpoint reporting(Endpoint endpoint) {
        return endpoint.onFailure((_, failure) -> failures.add(failure));
    }

    <C extends AutoCloseable> C own(C resource) {
        owned.add(resource);
        return resource;
    }

    TcpServer serve(ThrowingConsumer<Connection> handler) throws IOException {
        return own(Tcp.serve(anyPort, handler));
    }

    Socket dial(TcpServer server) throws IOException {
        Socket socket = own(new Socket());
        socket.setTcpNoDelay(true);
        socket.setSoTimeout(15_000);
        socket.connect(server.address());
        return socket;
    }

    Connection connect(TcpServer server) throws IOException {
        return own(Tcp.connect(Endpoint.of(server.address())));
    }

    static void send(Socket socket, String text) throws IOException {
        socket.getOutputStream().write(text.getBytes(UTF_8));
    }

    static String receive(Socket socket, int count) throws IOException {
        return new String(socket.getInputStream().readNBytes(count), UTF_8);
    }

    static String receiveAll(Socket socket) throws IOException {
        return receive(socket, Integer.MAX_VALUE);
    }

    static String text(Stream<Bytes> bytes) {
        return new String(Bytes.concat(bytes.runCollect()).toArray(), UTF_8);
    }

    static void assertEchoes(Socket socket) throws IOException {
        send(socket, "ping");
        assertThat(receive(socket, 4)).isEqualTo("ping");
    }

    static void reset(Socket socket) throws IOException {
        socket.setSoLinger(true, 0);
        socket.close();
    }

    /// Never an exclamation mark.
    static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(size).nextBytes(bytes);
        for (int at = 0; at < size; at++) {
            bytes[at] = bytes[at] == '!' ? 0 : bytes[at];
        }
        return bytes;
    }

    static <A> Future<A> meanwhile(Callable<A> call) {
        FutureTask<A> task = new FutureTask<>(call);
        Thread.startVirtualThread(task);
        return task;
    }

    static Future<?> meanwhileDo(ThrowingRunnable action) {
        return meanwhile(() -> {
            action.run();
            return null;
        });
    }

    private static Set<Object> open() {
        Set<Object> open = new HashSet<>();
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("runnel-reactor"))
                .forEach(open::add);
        try (DirectoryStream<Path> links = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            links.forEach(link -> open.add(socketOf(link)));
        } catch (IOException _) {
            // a system without /proc
        }
        open.add("");
        return open;
    }

    private static String socketOf(Path link) {
        try {
            String target = Files.readSymbolicLink(link).toString();
            return target.startsWith("socket:") ? target : "";
        } catch (IOException _) {
            return ""; // closed meanwhile
        }
    }
}
