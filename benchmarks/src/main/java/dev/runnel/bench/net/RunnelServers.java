package dev.runnel.bench.net;

import dev.runnel.io.Text;
import dev.runnel.io.TextOptions;
import dev.runnel.io.net.Connection;
import dev.runnel.io.net.Endpoint;
import dev.runnel.io.net.Peer;
import dev.runnel.io.net.Reactor;
import dev.runnel.io.net.Tcp;
import dev.runnel.io.net.TcpServer;
import java.io.IOException;

/// Runnel with its default limits.
final class RunnelServers {
    private static final TextOptions SHORT_LINES = TextOptions.UTF_8.withMaxLineBytes(Service.MAX_LINE_BYTES);

    /// The generator resets its connections, which is not worth a report.
    private static final Endpoint ENDPOINT = Endpoint.loopback(0).onFailure((_, failure) -> {
        if (!(failure instanceof IOException)) {
            failure.printStackTrace(System.err);
        }
    });

    private RunnelServers() {}

    static Server.Started reactorEcho() throws IOException {
        Reactor reactor = Reactor.start();
        TcpServer server = Tcp.listen(reactor, ENDPOINT, () -> Peer::write);
        return new Server.Started(server.port(), reactor::close);
    }

    static Server.Started streams(Service service) throws IOException {
        TcpServer server = Tcp.serve(ENDPOINT, service == Service.ECHO ? RunnelServers::echo : RunnelServers::lines);
        return new Server.Started(server.port(), server::close);
    }

    private static void echo(Connection connection) {
        connection.input().run(connection.output());
    }

    private static void lines(Connection connection) {
        connection
                .input()
                .via(Text.lines(SHORT_LINES))
                .map(Service::answer)
                .via(Text.unlines())
                .run(connection.output());
    }
}
