package dev.runnel.bench.workload;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.runnel.Stream;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Http;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/// Saves a body from a server on loopback in a file, beside `BodyHandlers.ofFile`. The time is for each 4 KB.
public abstract class Download extends Workload {
    private static final int ELEMENT_BYTES = 4096;
    private static final int BLOCK_BYTES = 256 * 1024;

    URI uri = URI.create("");
    Path file = Path.of("");

    Download() {
        super(1 / 1.1);
    }

    /// Both write over the file, and leave it to the system when that reaches the disk.
    public static class InPlace extends Download {
        @Benchmark
        public long runnel() {
            return Http.on(Shared.CLIENT).get(uri).run(FileStreams.overwrite(file));
        }
    }

    /// `Http.download` also forces the file to the disk and renames it, which the baseline adds to `ofFile`.
    public static class Atomic extends Download {
        @Benchmark
        public long runnel() throws IOException {
            return Http.on(Shared.CLIENT).download(uri, file);
        }

        @Benchmark
        public long baseline() throws IOException, InterruptedException {
            Path temporary = ofFile(file.resolveSibling(file.getFileName() + ".part"));
            try (FileChannel channel = FileChannel.open(temporary, WRITE)) {
                channel.force(true);
            }
            return Files.size(Files.move(temporary, file, ATOMIC_MOVE));
        }
    }

    @Benchmark
    public long jdk() throws IOException, InterruptedException {
        return Files.size(ofFile(file));
    }

    Path ofFile(Path target) throws IOException, InterruptedException {
        return Shared.CLIENT
                .send(
                        HttpRequest.newBuilder(uri).build(),
                        BodyHandlers.ofFile(target, CREATE, WRITE, TRUNCATE_EXISTING))
                .body();
    }

    @Override
    protected void prepare() throws IOException {
        file = Files.createTempFile("runnel-download", ".bin");
        file.toFile().deleteOnExit();
        uri = URI.create("http://localhost:" + Shared.PORT + "/" + (long) size * ELEMENT_BYTES);
    }

    /// One client and one server for the JVM, on daemon threads. The path of a request is the size of its body.
    private static final class Shared {
        static final HttpClient CLIENT =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        static final int PORT = listen();
    }

    private static int listen() {
        try {
            ServerSocketChannel listener =
                    ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            ByteBuffer block = ByteBuffer.allocateDirect(BLOCK_BYTES);
            Thread.ofPlatform()
                    .daemon()
                    .start(() -> Stream.repeatCallable(listener::accept).runForEach(it -> serve(it, block)));
            return listener.socket().getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void serve(SocketChannel connection, ByteBuffer block) throws IOException {
        try (connection) {
            List<String> request = new BufferedReader(Channels.newReader(connection, US_ASCII))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .toList();
            long left = Long.parseLong(request.getFirst().split("[ /]", -1)[2]);
            connection.write(
                    US_ASCII.encode("HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: " + left + "\r\n\r\n"));
            while (left > 0) {
                left -= connection.write(block.clear().limit((int) Math.min(left, BLOCK_BYTES)));
            }
        }
    }
}
