package dev.runnel.docs;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpHandlers;
import dev.runnel.Stream;
import dev.runnel.io.Http;
import dev.runnel.io.IoStreams;
import dev.runnel.io.ServerSentEvent;
import dev.runnel.io.ServerSentEvents;
import dev.runnel.io.Text;
import dev.runnel.runtime.Chunk;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

class RecipeRelay {
    static void relay() throws Exception {
        CountDownLatch heartbeatSeen = new CountDownLatch(1);
        try (LocalSite origin = LocalSite.serving(prices(heartbeatSeen))) {
            URI upstream = origin.uri();
            Duration silence = Duration.ofMillis(50);
            // #region relay
            HttpHandler relay = exchange -> {
                exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
                exchange.sendResponseHeaders(200, 0);

                Http.create()
                        .events(upstream)
                        .filter(event -> event.data().startsWith("tea"))
                        .via(ServerSentEvents.encode())
                        .keepAlive(silence, ServerSentEvents.comment("still here"))
                        .throwing(IOException.class)
                        .run(IoStreams.write(exchange::getResponseBody));
            };
            // #endregion
            try (LocalSite site = LocalSite.serving(relay)) {
                // How many heartbeats come, and whether one comes first, depends on the machine.
                Http.create()
                        .get(site.uri())
                        .via(Text.lines())
                        .filter(line -> !line.isEmpty())
                        .dropWhile(line -> line.startsWith(":"))
                        .changes()
                        .take(3)
                        .runForEach(line -> {
                            IO.println(line);
                            if (line.startsWith(":")) {
                                heartbeatSeen.countDown();
                            }
                        });
            }
        }
    }

    /// Falls silent until the client has had a heartbeat, and ends the stream when it is asked again.
    private static HttpHandler prices(CountDownLatch heartbeatSeen) {
        return exchange -> {
            if (heartbeatSeen.getCount() == 0) {
                HttpHandlers.of(204, new Headers(), "").handle(exchange);
                return;
            }
            exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
            exchange.sendResponseHeaders(200, 0);
            Stream.<String>generate(out -> {
                        out.writeAll(Chunk.of("tea 3.20", "coffee 4.10"));
                        out.idle();
                        heartbeatSeen.await();
                        out.write("tea 3.25");
                    })
                    .map(ServerSentEvent::of)
                    .via(ServerSentEvents.encode())
                    .run(IoStreams.write(exchange::getResponseBody));
        };
    }
}
