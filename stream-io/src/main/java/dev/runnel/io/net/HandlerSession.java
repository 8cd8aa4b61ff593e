package dev.runnel.io.net;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/// A connection in the stream style. Its handler runs as a fork, so that it is cancelled as any run is, and gives way
/// to other virtual threads when it is busy.
final class HandlerSession implements Session {
    private final TcpServer server;
    private final ThrowingConsumer<? super Connection> handler;
    private final StreamLink link;
    private final Connection connection;
    private @Nullable Running<?> running;
    private volatile @Nullable Thread thread;
    private volatile boolean cancelled;

    HandlerSession(
            SocketChannel channel, TcpServer server, StreamLoop loop, ThrowingConsumer<? super Connection> handler)
            throws IOException {
        this.server = server;
        this.handler = handler;
        this.link = new StreamLink(loop, channel, server.endpoint.limits);
        this.connection = new Connection(link, () -> {});
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the callback does not throw
    public void start() throws IOException {
        link.open();
        running = Stream.fromCallable(this::handle).fork(Sink.count());
        running.toFuture().whenComplete((_, failure) -> ended(failure));
    }

    @Override
    public void serverStopping() {
        connection.announceStop();
    }

    @Override
    public void cancel() {
        cancelled = true;
        if (running != null) {
            running.toFuture().cancel(false); // unlike Running.cancel, this does not wait
        }
        link.abort(null);
    }

    @Override
    public boolean isCurrent() {
        return Thread.currentThread().equals(thread);
    }

    private Connection handle() throws Exception {
        thread = Thread.currentThread();
        handler.accept(connection);
        connection.close();
        return connection;
    }

    private void ended(@Nullable Throwable failure) {
        if (failure != null) {
            link.abort(null);
            if (!(cancelled && failure instanceof CancellationException)) {
                Throwable cause = failure instanceof StreamException ? failure.getCause() : null;
                server.endpoint.report(link.remote, cause == null ? failure : cause);
            }
        }
        server.ended(this);
    }
}
