package dev.runnel.io.net;

import static dev.runnel.io.internal.Require.notNull;
import static java.util.Objects.requireNonNull;

import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.StreamContext;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.concurrent.Callable;

/// Servers and clients, on TCP or Unix-domain sockets. [#serve] and [#connect] give each connection to blocking code
/// as streams; [#listen] gives it to callbacks on a [Reactor].
///
/// A server is listening when it is returned. A connection that fails is reset and reported to
/// [Endpoint#onFailure], and the others go on. A Unix-domain socket has no reset: there the other side may see a plain
/// end.
public final class Tcp {
    private Tcp() {}

    /// As [#serve(Endpoint, ThrowingConsumer)], on a port of the loopback interface, or any free one for 0.
    public static TcpServer serve(int port, ThrowingConsumer<? super Connection> handler) throws IOException {
        return serve(Endpoint.loopback(port), handler);
    }

    /// Runs `handler` for each connection on a virtual thread, and closes the connection when it returns. If it
    /// throws before its output has ended, the connection is reset; so leave the closing to the server. A handler
    /// whose sink waits for a client that is gone, or past the idle timeout, is cancelled.
    ///
    /// Handlers run within the [StreamContext] of this call. The server has a Reactor of its own, and keeps the JVM
    /// alive until it stops.
    public static TcpServer serve(Endpoint endpoint, ThrowingConsumer<? super Connection> handler) throws IOException {
        notNull(endpoint, "endpoint");
        notNull(handler, "handler");
        HandlerSession.Handler inContext = new HandlerSession.Handler(handler, StreamContext.capture());
        Reactor reactor = Reactor.start(Demultiplexer.open(), failure -> endpoint.report(endpoint.address, failure));
        StreamLoop loop = new StreamLoop(reactor);
        try {
            return TcpServer.start(
                    reactor,
                    endpoint,
                    (channel, server) -> new HandlerSession(channel, server, loop, inContext),
                    reactor::close);
        } catch (IOException | RuntimeException e) {
            reactor.close();
            throw e;
        }
    }

    /// As [#listen(Reactor, Endpoint, Callable)], on a port of the loopback interface, or any free one for 0.
    public static TcpServer listen(Reactor reactor, int port, Callable<? extends Protocol> protocol)
            throws IOException {
        return listen(reactor, Endpoint.loopback(port), protocol);
    }

    /// Makes a [Protocol] for each connection, and calls it on the thread of `reactor`. Closing the Reactor closes
    /// the server, but not the reverse.
    public static TcpServer listen(Reactor reactor, Endpoint endpoint, Callable<? extends Protocol> protocol)
            throws IOException {
        notNull(reactor, "reactor");
        notNull(endpoint, "endpoint");
        notNull(protocol, "protocol");
        return TcpServer.start(
                reactor,
                endpoint,
                (channel, server) ->
                        new ProtocolSession(channel, server, requireNonNull(protocol.call(), "protocol returned null")),
                () -> {});
    }

    /// Connects in each run, and emits the connection. Once that has been handled downstream it is closed, or reset
    /// if the run has failed or was cancelled: so the server cannot take half a request for the whole. Use it with
    /// `runForEach`, `map` or `flatMap`.
    public static Stream<Connection> connection(Endpoint endpoint) {
        notNull(endpoint, "endpoint");
        return Stream.scoped(scope -> {
            Connection connection = connect(endpoint);
            scope.onExit(exit -> {
                if (exit instanceof Exit.Success) {
                    connection.close();
                } else {
                    connection.abort();
                }
            });
            return connection;
        });
    }

    /// Connects to each address of the host in turn, until one answers. The caller must close the connection.
    /// Looking up the host is left to the system, and can neither time out nor be interrupted.
    public static Connection connect(Endpoint endpoint) throws IOException {
        notNull(endpoint, "endpoint");
        StreamLoop loop = ClientReactor.acquire();
        SocketChannel channel = null;
        try {
            channel = Sockets.connect(endpoint, loop.reactor().timers());
            StreamLink link = new StreamLink(loop, channel, endpoint.limits);
            link.open();
            ClientReactor.releaseWith(link);
            return new Connection(link);
        } catch (IOException | RuntimeException e) {
            ClientReactor.release();
            if (channel != null) {
                channel.close();
            }
            throw e;
        }
    }
}
