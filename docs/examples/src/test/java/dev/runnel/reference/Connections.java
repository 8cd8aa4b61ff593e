package dev.runnel.reference;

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

class Connections {
    private static final String BATCH = "Up to 128 KB, for about a millisecond";

    @Entry(of = Tcp.class, forks = "No; all clients share one daemon thread")
    static void tcpConnection(Endpoint echo) throws IOException {
        Tcp.connection(echo).runForEach(client -> {
            client.write(Bytes.utf8("hello\n"));
            IO.println(client.read(Header.line()));
        });
    }

    @Entry(of = Connection.class, forks = Entry.UNLESS_PULLED, readsAhead = "One piece")
    static void connectionInput(Connection client) throws IOException {
        client.write(Bytes.utf8("one\ntwo\n"));
        client.endOutput();

        client.input().via(Text.lines()).runForEach(IO::println);
    }

    @Entry(
            of = Connection.class,
            forks = Entry.UNLESS_PULLED,
            readsAhead = "One piece, and as far as `decoder` does",
            example = "Sockets.stop")
    static void connectionInputUntilStop() {}

    @Entry(of = Connection.class, readsAhead = BATCH)
    static void connectionOutput(Connection client) {
        long sent = Stream.of("one", "two").via(Text.unlines()).run(client.output());

        IO.println(sent + " bytes: " + client.input().via(Text.lines()).runCollect());
    }

    @Entry(of = Connection.class, readsAhead = BATCH)
    static void connectionOutputKeptOpen(Connection client) {
        Stream.of("one").via(Text.unlines()).run(client.outputKeptOpen());
        Stream.of("two").via(Text.unlines()).run(client.output());

        IO.println(client.input().via(Text.lines()).runCollect());
    }

    @Entry(of = Connection.class, forks = "No", verifyForks = false)
    static void connectionServerStopping() throws IOException {
        try (TcpServer server = Tcp.serve(
                        0,
                        connection -> Stream.tick(Duration.ofHours(1))
                                .haltWhen(connection.serverStopping())
                                .map(n -> "tick " + n)
                                .concat(Stream.of("goodbye"))
                                .via(Text.unlines())
                                .run(connection.output()));
                Connection client = Tcp.connect(Endpoint.loopback(server.port()))) {
            IO.println(client.read(Header.line()));
            server.stop(Duration.ofSeconds(10));
            IO.println(client.read(Header.line()));
        }
    }
}
