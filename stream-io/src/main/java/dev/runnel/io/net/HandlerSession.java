package dev.runnel.io.net;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/// A connection in the stream style. Its handler runs as a fork, so that it is cancelled as any run is, and gives way
/// to other virtual threads when it is busy. The session ends when the handler has ended and the socket is gone.
final class HandlerSession extends StreamLink implements Session {
    /// Unlike a scoped value, it reaches the forks of the handler.
    private static final ThreadLocal<@Nullable HandlerSession> CURRENT = new InheritableThreadLocal<>();

    private final TcpServer server;
    private final ThrowingConsumer<? super Connection> handler;
    private final Connection connection = new Connection(this);
    private @Nullable Running<?> running;
    private volatile @Nullable Thread thread;
    private volatile boolean handled;
    private volatile boolean cancelled;

    /// Why the handler was cancelled, if not by the server.
    private volatile @Nullable IOException abandonment;

    HandlerSession(
            SocketChannel channel, TcpServer server, StreamLoop loop, ThrowingConsumer<? super Connection> handler)
            throws IOException {
        super(loop, channel, server.endpoint.limits);
        this.server = server;
        this.handler = handler;
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // the callback does not throw
    public void start() throws IOException {
        open();
        running = Stream.fromCallable(this::handle).fork(Sink.count());
        running.toFuture().whenComplete((_, failure) -> ended(failure));
    }

    @Override
    public void serverStopping() {
        announceStop();
    }

    @Override
    public boolean isDone() {
        return handled && outbox.hasEnded();
    }

    @Override
    public void cancel() {
        if (!handled) {
            cancelHandler();
        }
        abort(null);
    }

    @Override
    public boolean isCurrent() {
        return equals(CURRENT.get());
    }

    @Override
    boolean isOwnedBy(@Nullable Thread waiting) {
        return waiting != null && waiting.equals(thread);
    }

    @Override
    void abandoned(IOException cause) {
        if (!cancelled) {
            abandonment = cause;
            cancelHandler();
            giveUp(null);
        }
    }

    private void cancelHandler() {
        cancelled = true;
        if (running != null) {
            running.toFuture().cancel(false); // unlike Running.cancel, this does not wait
        }
    }

    private Connection handle() throws Exception {
        thread = Thread.currentThread();
        CURRENT.set(this);
        handler.accept(connection);
        handled = true; // before the client can see the end
        connection.close();
        return connection;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // the callback does not throw
    private void ended(@Nullable Throwable failure) {
        handled = true;
        if (failure != null) {
            dismiss();
            giveUp(null);
            Throwable cause = cancelled && failure instanceof CancellationException ? abandonment : unwrapped(failure);
            if (cause != null) {
                server.endpoint.report(remote, cause);
            }
        }
        gone.thenRun(() -> server.ended(this));
    }

    private static Throwable unwrapped(Throwable failure) {
        return failure instanceof StreamException ? Objects.requireNonNullElse(failure.getCause(), failure) : failure;
    }
}
