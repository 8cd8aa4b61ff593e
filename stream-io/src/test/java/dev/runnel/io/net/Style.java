package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;

/// The same server in each style: it echoes, and throws when a piece is just an exclamation mark.
enum Style {
    STREAMS,
    REACTOR;

    TcpServer echo(Reactor reactor, Endpoint endpoint) throws IOException {
        return switch (this) {
            case STREAMS -> Tcp.serve(endpoint, c -> c.input().tap(Style::check).run(c.output()));
            case REACTOR -> Tcp.listen(reactor, endpoint, () -> Style::echo);
        };
    }

    private static void echo(Peer peer, ByteBuffer data) throws IOException {
        check(Bytes.of(data));
        peer.write(data);
    }

    private static void check(Bytes piece) throws IOException {
        if (piece.equals(Bytes.utf8("!"))) {
            throw new IOException("bad request");
        }
    }
}
