package dev.runnel.io.net;

import java.io.IOException;
import java.nio.channels.SocketChannel;

/// One connection of a [TcpServer], in either style. The server starts, warns and cancels it on the Reactor's thread.
interface Session {
    @FunctionalInterface
    interface Factory {
        /// Once the session has started, it tells `server` of its end, exactly once.
        Session create(SocketChannel channel, TcpServer server) throws Exception;
    }

    void start() throws IOException;

    void serverStopping();

    /// Whether all that is left is to linger.
    boolean isDone();

    void cancel();

    /// Whether the caller is part of this session's handler, which the server would wait for.
    boolean isCurrent();
}
