package dev.runnel.io.net;

import dev.runnel.Tasks;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.IOException;
import java.nio.channels.SocketChannel;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/// A connection in the stream style. Its handler is a [Running], so that it is cancelled as any run is, and gives way
/// to other virtual threads when it is busy. The session ends when the handler has ended and the socket is gone.
///
/// The handler is *queued* in the [Waker], then *running*, then *handled*. It can be *cancelled* at any time, and if
/// it is still queued then it is never called. The monitor guards `running`, so the handler cannot be ahead of it.
///
/// The session is its own task, outside the context and inside it: lambdas would add frames to every waiting handler.
final class HandlerSession extends StreamLink implements Session, Callable<Object>, Runnable {
    /// What a server runs for each connection, and the context that the server was started in.
    record Handler(ThrowingConsumer<? super Connection> code, Executor context) {}

    private final TcpServer server;
    private final Handler handler;
    private final Connection connection = new Connection(this);
    private @Nullable Running<?> running;
    private volatile @Nullable Thread thread;
    private volatile boolean handled;
    private volatile boolean cancelled;

    /// Why the handler was cancelled, if not by the server.
    private volatile @Nullable IOException abandonment;

    HandlerSession(SocketChannel channel, TcpServer server, StreamLoop loop, Handler handler) throws IOException {
        super(loop, channel, server.endpoint.limits);
        this.server = server;
        this.handler = handler;
    }

    @Override
    public void start() throws IOException {
        open();
        loop.waker().add(this::launch);
    }

    @Override
    public Object call() throws Exception {
        thread = Thread.currentThread();
        Throwable failure = null;
        try {
            if (!cancelled) {
                handler.context.execute(this);
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
        return endUninterrupted(failure);
    }

    @Override
    public void run() {
        try {
            handler.code.accept(connection);
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new StreamException(e);
        }
        handled = true; // before the client can see the end
        connection.close();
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
        Running<?> started = running();
        return started != null && started.isCurrent();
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

    private void launch() {
        try {
            synchronized (this) {
                running = Tasks.fork(this);
            }
        } catch (Throwable thrown) {
            end(thrown); // as when the heap is full: the rest of the batch must still start
        }
    }

    private synchronized @Nullable Running<?> running() {
        return running;
    }

    private void cancelHandler() {
        cancelled = true;
        Running<?> started = running();
        if (started != null) {
            started.toFuture().cancel(false); // unlike Running.cancel, this does not wait
        }
    }

    private boolean endUninterrupted(@Nullable Throwable thrown) throws Exception {
        return Scope.uninterruptible(() -> {
            end(thrown);
            return true;
        });
    }

    private void end(@Nullable Throwable thrown) {
        handled = true;
        if (thrown != null || cancelled) {
            dismiss();
            giveUp(null);
        }
        IOException cause = abandonment;
        if (cause != null) {
            server.endpoint.report(remote, cause);
        }
        if (thrown != null) {
            failuresIn(thrown).forEach(failure -> server.endpoint.report(remote, failure));
        }
        var _ = gone.thenRun(() -> server.ended(this));
    }

    /// An exception after a cancellation stands for that, and only what its releases threw is news.
    private List<Throwable> failuresIn(Throwable thrown) {
        Throwable failure =
                thrown instanceof StreamException ? Objects.requireNonNullElse(thrown.getCause(), thrown) : thrown;
        if (!cancelled || failure instanceof Error) {
            return List.of(failure);
        }
        return failure instanceof StreamInterruptedException ? List.of(failure.getSuppressed()) : List.of();
    }
}
