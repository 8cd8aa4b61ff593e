package dev.runnel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.IOException;
import java.net.http.HttpClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/// A client for each test, and its servers. The client must come to rest while the servers still hold their
/// connections, which shows that every exchange was finished or freed.
@ExtendWith(NoLeaks.class)
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
abstract class HttpFixture {
    static final Duration SHORT = Duration.ofMillis(300);

    private final List<ScriptedServer> servers = new ArrayList<>();
    final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final Http http = Http.on(client).withReconnectSchedule(Schedule.recurs(3));

    @AfterEach
    void everyExchangeIsOver() throws Exception {
        client.shutdown();
        boolean atRest = client.awaitTermination(Duration.ofSeconds(10));
        client.shutdownNow();
        for (ScriptedServer server : servers) {
            server.close();
        }
        assertThat(atRest).as("the client has no exchange left").isTrue();
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    final ScriptedServer serve(ThrowingConsumer<ScriptedServer.Call>... scripts) throws IOException {
        servers.add(new ScriptedServer(ServerSocketFactory.getDefault(), scripts));
        return servers.getLast();
    }

    /// Each byte is one character.
    static String text(Stream<Bytes> body) throws IOException {
        return new String(
                Bytes.concat(body.throwing(IOException.class).runCollect()).toArray(), ISO_8859_1);
    }
}
