package dev.runnel.bench.net;

import java.io.IOException;

/// Who serves. A peer is tried with one event loop and with one for each core.
enum Server {
    RUNNEL_REACTOR("Runnel, Reactor style"),
    RUNNEL_STREAMS("Runnel, stream style"),
    NETTY_ONE_LOOP("Netty, 1 loop"),
    NETTY_ALL_CORES("Netty, a loop a core"),
    REACTOR_NETTY_ONE_LOOP("Reactor Netty, 1 loop"),
    REACTOR_NETTY_ALL_CORES("Reactor Netty, a loop a core");

    /// A server on a free port of the loopback interface.
    record Started(int port, Runnable stop) implements AutoCloseable {
        @Override
        public void close() {
            stop.run();
        }
    }

    final String title;

    Server(String title) {
        this.title = title;
    }

    /// The Reactor style has no decoders.
    boolean offers(Service service) {
        return this != RUNNEL_REACTOR || service == Service.ECHO;
    }

    Started start(Service service) throws IOException {
        int cores = Runtime.getRuntime().availableProcessors();
        return switch (this) {
            case RUNNEL_REACTOR -> RunnelServers.reactorEcho();
            case RUNNEL_STREAMS -> RunnelServers.streams(service);
            case NETTY_ONE_LOOP -> NettyServers.netty(service, 1);
            case NETTY_ALL_CORES -> NettyServers.netty(service, cores);
            case REACTOR_NETTY_ONE_LOOP -> NettyServers.reactorNetty(service, 1);
            case REACTOR_NETTY_ALL_CORES -> NettyServers.reactorNetty(service, cores);
        };
    }
}
