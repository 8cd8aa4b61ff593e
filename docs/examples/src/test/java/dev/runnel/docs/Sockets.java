package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Header;
import dev.runnel.io.Text;
import dev.runnel.io.net.Connection;
import dev.runnel.io.net.Endpoint;
import dev.runnel.io.net.Tcp;
import dev.runnel.io.net.TcpServer;
import java.io.IOException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;

class Sockets {
    static void lines() throws IOException {
        // #region lines
        try (TcpServer server = Tcp.serve(
                        0,
                        connection -> connection
                                .input()
                                .via(Text.lines())
                                .map(line -> line + " has " + line.length() + " letters")
                                .via(Text.unlines())
                                .run(connection.output()));
                Connection client = Tcp.connect(Endpoint.loopback(server.port()))) {
            Stream.of("fig", "pear").via(Text.unlines()).run(client.output());
            client.input().via(Text.lines()).runForEach(IO::println);
        }
        // #endregion
    }

    static void header() throws IOException {
        // #region header
        try (TcpServer server = Tcp.serve(0, connection -> {
                    String name = connection.read(Header.line());
                    long size = connection.input().runFold(0L, (sum, piece) -> sum + piece.size());
                    connection.write(Bytes.utf8(name + ": " + size + " bytes\n"));
                });
                Connection client = Tcp.connect(Endpoint.loopback(server.port()))) {
            client.write(Bytes.utf8("notes.txt\nhello"));
            client.endOutput();
            IO.println(client.read(Header.line()));
        }
        // #endregion
    }

    static void stop() throws IOException {
        // #region stop
        TcpServer server = Tcp.serve(
                0,
                connection -> connection
                        .inputUntilStop(Text.lines())
                        .map(line -> line.toUpperCase(Locale.ROOT))
                        .concat(Stream.of("goodbye"))
                        .via(Text.unlines())
                        .run(connection.output()));
        try (Connection client = Tcp.connect(Endpoint.loopback(server.port()))) {
            client.write(Bytes.utf8("fig\npe"));
            IO.println(client.read(Header.line()));
            IO.println("finished in time: " + server.stop(Duration.ofSeconds(10)));
            IO.println(client.read(Header.line()));
        }
        // #endregion
    }

    static void abort() throws IOException {
        // #region abort
        CompletableFuture<Throwable> seen = new CompletableFuture<>();
        Endpoint endpoint = Endpoint.loopback(0).onFailure((_, failure) -> seen.complete(failure));
        try (TcpServer server = Tcp.serve(endpoint, c -> c.input().runDrain())) {
            try {
                Tcp.connection(Endpoint.of(server.address())).runForEach(client -> {
                    client.write(Bytes.utf8("half"));
                    throw new IllegalStateException("disk");
                });
            } catch (IllegalStateException e) {
                IO.println("the client failed: " + e.getMessage());
            }
            IO.println("the server saw a " + seen.join().getClass().getSimpleName());
        }
        // #endregion
    }
}
