package dev.runnel.io.net;

import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.SocketException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/// Opens sockets, with failures that name the address.
final class Sockets {
    /// The system shortens it to its own limit.
    private static final int BACKLOG = 65_535;

    private Sockets() {}

    static ServerSocketChannel bind(Endpoint endpoint) throws IOException {
        SocketAddress address = resolve(endpoint.address).getFirst();
        boolean unix = address instanceof UnixDomainSocketAddress;
        ServerSocketChannel socket =
                unix ? ServerSocketChannel.open(StandardProtocolFamily.UNIX) : ServerSocketChannel.open();
        try {
            return socket.bind(address, BACKLOG);
        } catch (IOException | RuntimeException e) {
            socket.close();
            String remedy = isTaken(address) ? "; if no server is using the file, delete it" : "";
            throw (IOException)
                    new BindException("cannot listen on " + endpoint + ": " + e.getMessage() + remedy).initCause(e);
        }
    }

    static void unbind(ServerSocketChannel socket, SocketAddress address) throws IOException {
        try (socket) {
            if (address instanceof UnixDomainSocketAddress unix) {
                Files.deleteIfExists(unix.getPath());
            }
        }
    }

    /// Tries each address of the host in turn, and fails as the first did.
    static SocketChannel connect(Endpoint endpoint, Timers timers) throws IOException {
        IOException first = null;
        for (SocketAddress address : resolve(endpoint.address)) {
            try {
                return connect(endpoint, address, timers);
            } catch (IOException e) {
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                } else if (first == null) {
                    first = e;
                } else {
                    first.addSuppressed(e);
                }
            }
        }
        throw Objects.requireNonNull(first);
    }

    /// A blocking call, which a timer ends by closing the socket. Unix-domain sockets have no other timeout.
    private static SocketChannel connect(Endpoint endpoint, SocketAddress address, Timers timers) throws IOException {
        SocketChannel channel = address instanceof UnixDomainSocketAddress
                ? SocketChannel.open(StandardProtocolFamily.UNIX)
                : SocketChannel.open();
        Timer timeout = timers.add(endpoint.limits.connectNanos, channel::close);
        try {
            channel.connect(address);
            if (timeout.cancel()) {
                return channel;
            }
        } catch (IOException | RuntimeException e) {
            channel.close();
            boolean inTime = timeout.cancel();
            if (inTime && e instanceof SocketException) {
                throw (IOException)
                        new ConnectException("cannot connect to " + endpoint + ": " + e.getMessage()).initCause(e);
            } else if (inTime) {
                throw e;
            }
        }
        throw endpoint.limits.connectTimeout(endpoint);
    }

    private static List<? extends SocketAddress> resolve(SocketAddress address) throws IOException {
        if (address instanceof InetSocketAddress internet && internet.isUnresolved()) {
            return Arrays.stream(InetAddress.getAllByName(internet.getHostString()))
                    .map(host -> new InetSocketAddress(host, internet.getPort()))
                    .toList();
        }
        return List.of(address);
    }

    private static boolean isTaken(SocketAddress address) {
        return address instanceof UnixDomainSocketAddress unix && Files.exists(unix.getPath());
    }
}
