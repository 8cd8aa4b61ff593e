package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.io.Text;
import dev.runnel.io.TextOptions;
import dev.runnel.io.net.Connection;
import dev.runnel.io.net.Endpoint;
import dev.runnel.io.net.Tcp;
import dev.runnel.io.net.TcpServer;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

class RecipeTcp {
    static void store() throws Exception {
        // #region store
        Map<String, String> store = new ConcurrentHashMap<>();
        Function<String, String> answer = line -> {
            String[] words = line.split(" ", 3);
            if (words[0].equals("SET") && words.length == 3) {
                store.put(words[1], words[2]);
                return "OK";
            }
            return words[0].equals("GET") && words.length == 2 ? store.getOrDefault(words[1], "NONE") : "ERROR";
        };
        ThrowingConsumer<Connection> session = connection -> connection
                .input()
                .via(Text.lines(TextOptions.UTF_8.withMaxLineBytes(4096)))
                .takeWhile(line -> !line.equals("QUIT"))
                .map(answer::apply)
                .via(Text.unlines())
                .run(connection.output());

        try (TcpServer server = Tcp.serve(0, session);
                Connection client = Tcp.connect(Endpoint.loopback(server.port()))) {
            Stream.of("SET tea green", "GET tea", "GET cake", "HELLO", "QUIT")
                    .via(Text.unlines())
                    .run(client.output());
            client.input().via(Text.lines()).runForEach(IO::println);
        }
        // #endregion
    }
}
