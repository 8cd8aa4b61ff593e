package dev.runnel.io.net;

import dev.runnel.io.internal.Require;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.SelectionKey;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/// A listening socket and its connections. Close it, or stop it.
public final class TcpServer implements AutoCloseable {
    // It is listening, then stopping (the socket is closed and the sessions are told), then maybe cancelling them, and
    // it is over when the socket is gone and the last session has ended. The monitor guards the fields that change.
    // Sessions are started, told and cancelled on the Reactor's thread, so none can slip past a stop.

    final Reactor reactor;
    final Endpoint endpoint;
    private final Runnable afterStop;
    private final SocketAddress address;
    private final Session.Factory factory;
    private final Acceptor acceptor;
    private final Set<Session> sessions = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Timer> deadlines = new ArrayList<>();
    private final CountDownLatch over = new CountDownLatch(1);
    private @Nullable Registration listening;
    private boolean bound = true;
    private volatile boolean cutShort;

    private TcpServer(
            Reactor reactor, Endpoint endpoint, ServerSocketChannel socket, Session.Factory factory, Runnable afterStop)
            throws IOException {
        this.reactor = reactor;
        this.endpoint = endpoint;
        this.afterStop = afterStop;
        this.address = socket.getLocalAddress();
        this.factory = factory;
        this.acceptor = new Acceptor(socket, this);
    }

    /// When the server is over, `afterStop` is run on the Reactor's thread and by whoever has waited.
    static TcpServer start(Reactor reactor, Endpoint endpoint, Session.Factory factory, Runnable afterStop)
            throws IOException {
        ServerSocketChannel socket = Sockets.bind(endpoint);
        try {
            TcpServer server = new TcpServer(reactor, endpoint, socket, factory, afterStop);
            synchronized (server) {
                server.listening = reactor.register(server.acceptor, SelectionKey.OP_ACCEPT);
            }
            return server;
        } catch (IOException | RuntimeException e) {
            Sockets.unbind(socket, endpoint.address);
            throw e;
        }
    }

    /// The address that it listens on, with the port that it got.
    public SocketAddress address() {
        return address;
    }

    /// The port that it listens on. A Unix-domain socket has none, and throws [IllegalStateException].
    public int port() {
        if (address instanceof InetSocketAddress internet) {
            return internet.getPort();
        }
        throw new IllegalStateException(address + " is a Unix-domain socket, which has no port");
    }

    /// How many connections it has now, including those that are closed and linger.
    public synchronized int connections() {
        return sessions.size();
    }

    /// Waits until it has been stopped or closed, and its last connection has ended. One of its own handlers would
    /// wait for itself, and gets an [IllegalStateException].
    public void join() throws InterruptedException {
        if (over.getCount() > 0 && isCalledFromWithin()) {
            throw new IllegalStateException("a server cannot be joined by one of its own handlers");
        }
        over.await();
        afterStop.run();
    }

    /// Stops accepting, tells the connections, and gives them `grace` to finish. Those that have not are reset, and
    /// their handlers are cancelled and awaited. Returns whether all finished in time. A connection that only
    /// lingers has finished, and is kept for no longer than a slow client needs to get what was sent.
    ///
    /// An interrupt during the call ends both the grace and the wait. A call from one of the server's own handlers,
    /// or from a fork of a running handler, does not wait and returns false.
    public boolean stop(Duration grace) {
        long nanos = Require.nanos(grace, "grace");
        boolean interrupted = Thread.interrupted();
        reactor.post(() -> beginStop(nanos));
        boolean waited = false;
        try {
            if (!isCalledFromWithin()) {
                join();
                waited = true;
            }
        } catch (InterruptedException _) {
            interrupted = true;
            reactor.post(this::cancelAll);
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return waited && !cutShort;
    }

    /// Stops with no grace.
    @Override
    public void close() {
        stop(Duration.ZERO);
    }

    synchronized boolean isFull() {
        return sessions.size() >= endpoint.limits.maxConnections;
    }

    void admit(SocketChannel channel) throws IOException {
        SocketAddress client = channel.getRemoteAddress();
        Session session = null;
        try {
            session = factory.create(channel, this);
            synchronized (this) {
                sessions.add(session);
            }
            session.start();
        } catch (Throwable failure) {
            if (session != null) {
                ended(session);
            }
            channel.close();
            endpoint.report(client, failure);
        }
    }

    void ended(Session session) {
        boolean wasFull;
        synchronized (this) {
            wasFull = isFull();
            sessions.remove(session);
        }
        if (wasFull) {
            reactor.post(acceptor::roomMade);
        }
        finishIfOver();
    }

    /// The socket is gone: by a stop, or with the Reactor.
    void unbound() {
        boolean orderly;
        synchronized (this) {
            bound = false;
            orderly = !deadlines.isEmpty();
        }
        if (!orderly) {
            cancelAll();
        }
        finishIfOver();
    }

    private boolean isCalledFromWithin() {
        return reactor.isCurrent() || snapshot().stream().anyMatch(Session::isCurrent);
    }

    private void beginStop(long graceNanos) {
        boolean first;
        synchronized (this) {
            if (over.getCount() == 0) {
                return;
            }
            first = deadlines.isEmpty();
            if (listening != null) {
                listening.close();
            }
            deadlines.add(reactor.timers().add(graceNanos, this::cancelAll));
        }
        if (first && graceNanos > 0) {
            snapshot().forEach(Session::serverStopping);
        }
    }

    private void cancelAll() {
        for (Session session : snapshot()) {
            if (!session.isDone()) {
                cutShort = true;
            }
            session.cancel();
        }
    }

    private void finishIfOver() {
        synchronized (this) {
            if (bound || !sessions.isEmpty()) {
                return;
            }
            deadlines.forEach(Timer::cancel);
            over.countDown();
        }
        reactor.post(afterStop);
    }

    private synchronized List<Session> snapshot() {
        return List.copyOf(sessions);
    }
}
