package dev.runnel.io.net;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.io.internal.Require;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/// Where to listen or connect, and the limits of the connections there. It is immutable: each method returns a changed
/// copy.
public final class Endpoint {
    final SocketAddress address;
    final Limits limits;

    private Endpoint(SocketAddress address, Limits limits) {
        this.address = address;
        this.limits = limits;
    }

    private Endpoint(SocketAddress address) {
        this(address, new Limits());
    }

    /// A port that only this machine can reach. A server takes 0 for any free port.
    public static Endpoint loopback(int port) {
        return new Endpoint(new InetSocketAddress(InetAddress.getLoopbackAddress(), valid(port)));
    }

    /// A port of `host`, which is looked up at each use. A server takes `"0.0.0.0"` for every interface.
    public static Endpoint of(String host, int port) {
        Require.that(!notNull(host, "host").isBlank(), "host", "name a host", "blank");
        return new Endpoint(InetSocketAddress.createUnresolved(host, valid(port)));
    }

    /// An internet or Unix-domain address.
    public static Endpoint of(SocketAddress address) {
        notNull(address, "address");
        boolean known = address instanceof InetSocketAddress || address instanceof UnixDomainSocketAddress;
        Require.that(known, "address", "be an internet or Unix-domain address", address);
        return new Endpoint(address);
    }

    /// A Unix-domain socket. A server creates the file, which must not exist, and deletes it when it stops.
    ///
    /// Such a socket cannot be reset. Where TCP would be, the other side may see a plain end, and take a part for
    /// the whole: so frame the messages, or end with a mark.
    public static Endpoint unix(Path path) {
        Require.that(!notNull(path, "path").toString().isEmpty(), "path", "name a file", "empty");
        return new Endpoint(UnixDomainSocketAddress.of(path));
    }

    /// How long a client waits for each address of its host. The default is 10 s.
    public Endpoint withConnectTimeout(Duration timeout) {
        return with(copy -> copy.connectNanos = positive(timeout));
    }

    /// How long a read, or the sink of a server's handler, waits while no byte moves in either direction. The read
    /// fails, and the handler is cancelled. The default is 5 minutes.
    public Endpoint withIdleTimeout(Duration timeout) {
        return with(copy -> copy.idleNanos = positive(timeout));
    }

    /// Lets reads and sinks wait for as long as the connection lives.
    public Endpoint withoutIdleTimeout() {
        return with(copy -> copy.idleNanos = Long.MAX_VALUE);
    }

    /// How long the other side may take no byte of what is waiting for it, before the connection is reset. The
    /// default is 60 s.
    public Endpoint withWriteTimeout(Duration timeout) {
        return with(copy -> copy.writeNanos = positive(timeout));
    }

    /// How long a closed connection that has sent something keeps its socket, until the other side ends its output
    /// too. Nobody waits for that. Input that comes meanwhile is dropped; later input would reset the connection,
    /// and destroy any output still on its way. The default is 5 minutes.
    public Endpoint withLinger(Duration linger) {
        return with(copy -> copy.lingerNanos = Require.nanos(linger, "linger"));
    }

    /// How many connections a server has at once. More wait in the system's queue. The default is 10,000.
    public Endpoint withMaxConnections(int maxConnections) {
        Require.positive(maxConnections, "maxConnections");
        return with(copy -> copy.maxConnections = maxConnections);
    }

    /// How much a [Peer] may have waiting to be sent. A write that finds more fails that connection. The default is
    /// 16 MB.
    public Endpoint withMaxUnsentBytes(long maxUnsentBytes) {
        Require.notNegative(maxUnsentBytes, "maxUnsentBytes");
        return with(copy -> copy.maxUnsentBytes = maxUnsentBytes);
    }

    /// Gives `report` each failure of a server's connections, with the client's address, and each failure to accept
    /// one, with the server's. Several threads may call it at once, and it must not block. By default failures are
    /// printed to standard error.
    public Endpoint onFailure(BiConsumer<? super SocketAddress, ? super Throwable> report) {
        notNull(report, "report");
        return with(copy -> copy.onFailure = report);
    }

    /// The address.
    public SocketAddress address() {
        return address;
    }

    /// The address, as `host:port` or a path.
    @Override
    public String toString() {
        return address instanceof InetSocketAddress internet
                ? internet.getHostString() + ":" + internet.getPort()
                : address.toString();
    }

    void report(SocketAddress source, Throwable failure) {
        Reports.deliver(source, failure, () -> limits.onFailure.accept(source, failure));
    }

    private Endpoint with(Consumer<Limits> change) {
        Limits copy = limits.copy();
        change.accept(copy);
        return new Endpoint(address, copy);
    }

    private static int valid(int port) {
        return Require.between(0, 65_535, port, "port");
    }

    private static long positive(Duration timeout) {
        return TimeUnit.NANOSECONDS.convert(Require.positive(timeout, "timeout"));
    }
}
