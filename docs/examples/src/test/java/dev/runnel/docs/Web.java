package dev.runnel.docs;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandlers;
import com.sun.net.httpserver.HttpServer;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Http;
import dev.runnel.io.IoStreams;
import dev.runnel.io.ProgressMeter;
import dev.runnel.io.ServerSentEvent;
import dev.runnel.io.ServerSentEvents;
import dev.runnel.io.Text;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

class Web {
    static void get() throws Exception {
        withSite(site -> {
            // #region get
            Http http = Http.create().withHeader("Authorization", "Bearer my-token");

            http.get(site.resolve("/fruit.txt")).via(Text.lines()).runForEach(IO::println);
            // #endregion
        });
    }

    static void send() throws Exception {
        withSite(site -> {
            // #region send
            Stream<Bytes> rows = Stream.range(0, 1000).map(n -> "row " + n).via(Text.unlines());
            HttpRequest request = HttpRequest.newBuilder(site.resolve("/count"))
                    .POST(Http.body(rows))
                    .build();

            Http.create()
                    .send(request)
                    .tap(response -> IO.println(response.status()))
                    .flatMap(Http.Response::body)
                    .via(Text.lines())
                    .runForEach(IO::println);
            // #endregion
        });
    }

    static void download() throws Exception {
        Path file = Files.createTempFile("fruit", ".txt");
        withSite(site -> {
            // #region download
            long size = Http.create().download(site.resolve("/fruit.txt"), file);

            IO.println(size + " bytes");
            // #endregion
        });
        Files.delete(file);
    }

    static void progress() {
        // #region progress
        ProgressMeter meter = ProgressMeter.of(
                        it -> IO.println(it.transferred() + " " + it.fraction().orElseThrow()))
                .withTotal(8)
                .withInterval(Duration.ofMinutes(1));

        Stream.of("ab", "cd", "efgh").map(Bytes::utf8).via(meter.pipeline()).runDrain();
        // #endregion
    }

    static void events() throws Exception {
        withSite(site -> {
            // #region events
            Http.create()
                    .events(site.resolve("/prices"))
                    .take(2)
                    .runForEach(event -> IO.println(event.type() + " " + event.data()));
            // #endregion
        });
    }

    static void encode() {
        // #region encode
        Stream.of(ServerSentEvent.of("hello\nid: 666").withType("chat").withId("1"), ServerSentEvent.of("bye"))
                .via(ServerSentEvents.encode())
                .keepAlive(Duration.ofSeconds(15), ServerSentEvents.comment("still here"))
                .run(IoStreams.stdout());
        // #endregion
    }

    private static void withSite(ThrowingConsumer<URI> example) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/fruit.txt", HttpHandlers.of(200, new Headers(), "apple\npear\n"));
        server.createContext(
                "/prices",
                HttpHandlers.of(
                        200,
                        Headers.of("Content-Type", "text/event-stream"),
                        "event: tea\ndata: 3.20\n\nevent: tea\ndata: 3.25\n\n"));
        server.createContext("/count", exchange -> {
            long lines = IoStreams.readBorrowed(exchange.getRequestBody())
                    .via(Text.lines())
                    .runCount();
            HttpHandlers.of(201, new Headers(), lines + " rows stored").handle(exchange);
        });
        server.start();
        try {
            example.accept(URI.create("http://localhost:" + server.getAddress().getPort()));
        } finally {
            server.stop(0);
        }
    }
}
