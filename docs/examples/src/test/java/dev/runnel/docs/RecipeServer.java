package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.io.Http;
import dev.runnel.io.IoStreams;
import dev.runnel.io.Text;
import io.helidon.webserver.WebServer;
import io.helidon.webserver.http.Handler;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

class RecipeServer {
    static void helidon() throws Exception {
        CountDownLatch released = new CountDownLatch(1);
        // #region helidon
        Handler ticks = (_, response) -> Stream.tick(Duration.ofMillis(20))
                .ensuring(released::countDown)
                .map(n -> "tick " + n)
                .via(Text.unlines())
                .run(IoStreams.write(response::outputStream));

        WebServer server = WebServer.builder()
                .host("127.0.0.1")
                .routing(routes -> routes.get("/ticks", ticks))
                .build()
                .start();
        try {
            URI uri = URI.create("http://127.0.0.1:" + server.port() + "/ticks");
            Http.create().get(uri).via(Text.lines()).take(3).runForEach(IO::println);

            released.await();
            IO.println("the client left, and the server's stream was released");
        } finally {
            server.stop();
        }
        // #endregion
    }
}
