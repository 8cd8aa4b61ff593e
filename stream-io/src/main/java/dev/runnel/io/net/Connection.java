package dev.runnel.io.net;

import static java.util.Objects.requireNonNull;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Output;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// A connected socket, as a stream in and a sink out. Each direction has its own ending.
///
/// One run at a time may read it, while any threads write; the bytes of one piece stay together. Cancelling a read or
/// a write leaves the connection open.
public final class Connection implements AutoCloseable {
    /// What closing has to do, after the last use.
    private enum Closing {
        AT_ONCE,
        /// Output may still be on its way.
        LINGER,
        /// The output was cut short, and must not look complete.
        RESET
    }

    private final StreamLink link;
    private final Runnable afterClose;
    private final AtomicBoolean reading = new AtomicBoolean();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final CompletableFuture<Boolean> stopping = new CompletableFuture<>();
    private volatile Closing closing = Closing.AT_ONCE;

    /// What the last [#read] has left for the next reader.
    private volatile Bytes unread = Bytes.empty();

    Connection(StreamLink link, Runnable afterClose) {
        this.link = link;
        this.afterClose = afterClose;
    }

    /// What the other side sends, in pieces of at most 64 KB, until it ends its output. A run goes on after the
    /// last piece that an earlier one got. A wait past the idle timeout fails with a
    /// [java.net.SocketTimeoutException], and leaves the connection open.
    public Stream<Bytes> input() {
        return Stream.unwrapScoped(scope -> {
            if (!reading.compareAndSet(false, true)) {
                throw new IllegalStateException("another run is reading this connection");
            }
            scope.onExit(this::inputReleased);
            return Stream.generate(this::receive);
        });
    }

    /// Runs `sink` on the input, and keeps its leftovers for the next reader: the way to read a
    /// [dev.runnel.io.Header] first.
    public <R extends @Nullable Object> R read(Sink<Bytes, R> sink) throws IOException {
        List<Bytes> left = new ArrayList<>(1);
        Sink<Bytes, R> keeping = Sink.fromChannel(
                requireNonNull(sink, "sink must not be null").toChannel().mapOut(leftovers -> {
                    left.addAll(leftovers);
                    return leftovers;
                }));
        R result = input().throwing(IOException.class).run(keeping);
        if (!unread.isEmpty()) {
            left.add(unread);
        }
        unread = left.size() == 1 ? left.getFirst() : Bytes.join(left);
        return result;
    }

    /// Sends its input, ends the output and gives the number of bytes. The connection can still be read.
    ///
    /// Pieces are gathered into one write until upstream waits, there are 64 KB, or about a millisecond has passed.
    /// After a failure the output does not end, and unless more is written, closing resets the connection.
    public Sink<Bytes, Long> output() {
        return outputKeptOpen().map(count -> {
            endOutput();
            return count;
        });
    }

    /// As [#output], but more can be written afterwards.
    public Sink<Bytes, Long> outputKeptOpen() {
        return Sink.unwrapScoped(scope -> {
            closing = Closing.RESET;
            scope.onExit(exit -> closing = exit instanceof Exit.Success ? Closing.LINGER : Closing.RESET);
            return Sink.of(() -> new Sending(link.outbox, link.loop.sweeper()));
        });
    }

    /// Sends `bytes` now, and waits until the system has taken them. If the wait is interrupted they are still
    /// sent, unless the connection is closed first.
    public void write(Bytes bytes) throws IOException {
        link.outbox.hold(requireNonNull(bytes, "bytes must not be null"));
        drain();
    }

    /// Tells the other side that nothing more will come. The connection can still be read.
    public void endOutput() throws IOException {
        link.outbox.end();
        drain();
    }

    /// Emits one element when this connection's server is asked to stop, for [Stream#haltWhen] and
    /// [Stream#interruptWhen]. On a client it never does.
    public Stream<?> serverStopping() {
        return Stream.fromFuture(stopping);
    }

    /// The address of the other side.
    public SocketAddress remoteAddress() {
        return link.remote;
    }

    /// Ends the output and closes the connection. If something was written, it first waits for the other side to
    /// end its output too, for at most the time of [Endpoint#withLinger]. It does not wait if the last read failed
    /// or was cancelled, or when it is interrupted.
    @Override
    public void close() {
        if (!closed.compareAndSet(false, true)) {
            return;
        }
        link.failInput(Link.asIoFailure(null));
        Closing how = closing;
        if (how == Closing.RESET || link.outbox.size() > 0) {
            link.abort(null);
        } else if (how == Closing.LINGER) {
            link.finish();
        } else {
            link.finishWithoutLinger();
        }
        try {
            link.awaitClosed();
        } catch (InterruptedException _) {
            link.abort(null);
            Thread.currentThread().interrupt();
        } finally {
            afterClose.run();
        }
    }

    void announceStop() {
        stopping.complete(true);
    }

    private void drain() throws IOException {
        closing = Closing.LINGER;
        try {
            link.outbox.drain();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw (IOException) new InterruptedIOException().initCause(e);
        }
    }

    private void receive(Output<Bytes> out) throws IOException, InterruptedException {
        if (closed.get()) {
            throw Link.asIoFailure(null);
        }
        Bytes piece = unread;
        if (!piece.isEmpty()) {
            unread = Bytes.empty();
            out.write(piece);
        }
        while (true) {
            piece = link.poll();
            if (piece == null) {
                out.idle();
                piece = link.take();
            }
            if (piece.isEmpty()) {
                return;
            }
            out.write(piece);
        }
    }

    private void inputReleased(Exit<?> exit) {
        if (!(exit instanceof Exit.Success) && closing == Closing.LINGER) {
            closing = Closing.AT_ONCE;
        }
        reading.set(false);
    }
}
