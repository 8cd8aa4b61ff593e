package dev.runnel.docs;

import dev.runnel.io.Bytes;
import dev.runnel.io.Header;
import dev.runnel.io.net.Connection;
import dev.runnel.io.net.Endpoint;
import dev.runnel.io.net.EventHandler;
import dev.runnel.io.net.Peer;
import dev.runnel.io.net.Reactor;
import dev.runnel.io.net.Registration;
import dev.runnel.io.net.Tcp;
import dev.runnel.io.net.TcpServer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

class EventLoop {
    static void echo() throws IOException {
        // #region echo
        try (Reactor reactor = Reactor.start();
                TcpServer server = Tcp.listen(reactor, 0, () -> Peer::write);
                Connection client = Tcp.connect(Endpoint.loopback(server.port()))) {
            client.write(Bytes.utf8("ping\n"));
            IO.println(client.read(Header.line()));
        }
        // #endregion
    }

    static void handler() throws IOException {
        // #region handler
        Pipe pipe = Pipe.open();
        CompletableFuture<Integer> total = new CompletableFuture<>();
        EventHandler counter = new EventHandler() {
            private final ByteBuffer buffer = ByteBuffer.allocate(1024);
            private int count;

            @Override
            public SelectableChannel channel() {
                return pipe.source();
            }

            @Override
            public void ready(Registration registration, int operations) throws IOException {
                if (pipe.source().read(buffer.clear()) < 0) {
                    registration.close();
                }
                count += buffer.position();
            }

            @Override
            public void detached(Throwable failure) {
                total.complete(count);
            }
        };
        try (Reactor reactor = Reactor.start()) {
            reactor.register(counter, SelectionKey.OP_READ);
            pipe.sink().write(ByteBuffer.allocate(3000));
            reactor.schedule(Duration.ofMillis(10), pipe.sink()::close);
            IO.println(total.join() + " bytes");
        }
        // #endregion
    }
}
