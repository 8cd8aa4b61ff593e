package dev.runnel.demo;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Gzip;
import dev.runnel.io.IoStreams;
import dev.runnel.io.Text;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;

/// Serves a made-up, gzipped access log on loopback, slowly enough to watch, and drops the first connection.
final class LogServer implements AutoCloseable {
    private static final int REQUESTS = 100_000;
    private static final int PIECES = 100;
    private static final List<String> PATHS = List.of("/", "/search", "/cart", "/checkout", "/help");

    private final Consumer<String> narrator;
    private final Bytes log;
    private final HttpServer server;

    LogServer(Consumer<String> narrator) throws IOException {
        this.narrator = narrator;
        Random random = new Random(1);
        log = Bytes.concat(Stream.repeatCallable(() -> line(random))
                .take(REQUESTS)
                .via(Text.unlines())
                .via(Gzip.compress())
                .runCollect());
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::serve);
        server.start();
    }

    URI uri() {
        return URI.create("http://localhost:" + server.getAddress().getPort() + "/access.log.gz");
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        String range = exchange.getRequestHeaders().getFirst("Range");
        exchange.getResponseHeaders().set("ETag", "\"1\"");
        if (range == null) {
            exchange.sendResponseHeaders(200, log.size());
            send(log.slice(0, log.size() * 2 / 5), exchange);
            narrator.accept("server: dropping the connection");
            throw new IOException("dropped on purpose");
        }
        narrator.accept("server: asked for the rest, with Range: " + range);
        int from = Integer.parseInt(range.replaceAll("\\D", ""));
        exchange.getResponseHeaders().set("Content-Range", "bytes " + from + "-" + (log.size() - 1) + "/" + log.size());
        exchange.sendResponseHeaders(206, log.size() - from);
        send(log.slice(from, log.size()), exchange);
        exchange.close();
    }

    private void send(Bytes bytes, HttpExchange exchange) throws IOException {
        int step = log.size() / PIECES;
        Stream.range(0, Math.ceilDiv(bytes.size(), step))
                .map(index -> bytes.slice(index * step, Math.min(bytes.size(), (index + 1) * step)))
                .throttle(PIECES, Duration.ofMillis(2500))
                .throwing(IOException.class)
                .run(IoStreams.writeBorrowed(exchange.getResponseBody()));
    }

    private static String line(Random random) {
        return "192.0.2." + random.nextInt(256) + " - - [14/Mar/2026:09:26:53 +0000] \"GET "
                + PATHS.get(random.nextInt(PATHS.size())) + " HTTP/1.1\" " + (random.nextInt(50) == 0 ? 503 : 200) + " "
                + random.nextInt(20_000);
    }
}
