package dev.runnel.io.net;

import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// Accepts connections while its server has room for them. When that fails, as it does without free descriptors, the
/// socket stays ready: so it looks away for a time that doubles with each failure in a row.
final class Acceptor implements EventHandler {
    private static final long FIRST_PAUSE = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long LONGEST_PAUSE = TimeUnit.SECONDS.toNanos(1);
    private static final int ACCEPTS_PER_TURN = 256;

    private final ServerSocketChannel socket;
    private final TcpServer server;

    // Used on the Reactor's thread alone.
    private long pause = FIRST_PAUSE;
    private @Nullable Registration waitingForRoom;

    Acceptor(ServerSocketChannel socket, TcpServer server) {
        this.socket = socket;
        this.server = server;
    }

    @Override
    public SelectableChannel channel() {
        return socket;
    }

    @Override
    public void ready(Registration registration, int operations) {
        try {
            for (int accepted = 0; accepted < ACCEPTS_PER_TURN && registration.isActive(); accepted++) {
                if (server.isFull()) {
                    registration.ignore(SelectionKey.OP_ACCEPT);
                    waitingForRoom = registration;
                    return;
                }
                SocketChannel channel = socket.accept();
                if (channel == null) {
                    return;
                }
                pause = FIRST_PAUSE;
                server.admit(channel);
            }
        } catch (IOException | OutOfMemoryError failure) { // one connection can fill the heap for a moment
            registration.ignore(SelectionKey.OP_ACCEPT);
            server.reactor.timers().add(pause, () -> registration.watch(SelectionKey.OP_ACCEPT));
            pause = Math.min(2 * pause, LONGEST_PAUSE);
            server.endpoint.report(server.address(), failure);
        }
    }

    void roomMade() {
        if (waitingForRoom != null) {
            waitingForRoom.watch(SelectionKey.OP_ACCEPT);
            waitingForRoom = null;
        }
    }

    @Override
    public void detached(@Nullable Throwable failure) throws IOException {
        try {
            Sockets.unbind(socket, server.address());
        } finally {
            // The port is free only after the demultiplexer's next wait.
            if (!server.reactor.post(server::unbound)) {
                server.unbound();
            }
        }
    }
}
