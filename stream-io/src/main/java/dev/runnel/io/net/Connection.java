package dev.runnel.io.net;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketAddress;
import org.jspecify.annotations.Nullable;

/// A connected socket, as a stream in and a sink out. Each direction has its own ending.
///
/// One run at a time may read it, while any threads write; the bytes of one piece stay together. Cancelling a read or
/// a write leaves the connection open.
///
/// Output that was cut short ends in a reset, which fails the other side's read. A Unix-domain socket has no reset:
/// there the other side may see a plain end.
public final class Connection implements AutoCloseable {
    private final StreamLink link;
    private final Inbox inbox;
    private final Writers writers = new Writers();

    Connection(StreamLink link) {
        this.link = link;
        this.inbox = new Inbox(link);
    }

    /// What the other side sends, in pieces of at most 128 KB, until it ends its output. A run goes on after the
    /// last piece that an earlier one got. A wait past the idle timeout fails with a
    /// [java.net.SocketTimeoutException], and leaves the connection open.
    public Stream<Bytes> input() {
        return inbox.all();
    }

    /// The messages that `decoder` finds in the input, until that ends or the server is asked to stop. At a stop,
    /// the messages in the pieces taken so far are still emitted, and half a message is dropped.
    public <A> Stream<A> inputUntilStop(Pipeline<Bytes, A> decoder) {
        return inbox.untilStop(notNull(decoder, "decoder"));
    }

    /// Runs `sink` on the input, and keeps its leftovers for the next reader: the way to read a
    /// [dev.runnel.io.Header] first.
    ///
    /// If it fails or is cancelled, the next reader gets again all that `sink` had taken. If that was more than
    /// 256 KB, every later read fails instead.
    public <R extends @Nullable Object> R read(Sink<Bytes, R> sink) throws IOException {
        return inbox.read(notNull(sink, "sink"));
    }

    /// Sends its input, ends the output and gives the number of bytes. The connection can still be read.
    ///
    /// Pieces are gathered into one write until upstream waits, there are 128 KB, or about a millisecond has
    /// passed. After a failure the output does not end, and unless another write or sink begins, closing resets the
    /// connection.
    public Sink<Bytes, Long> output() {
        return Sink.of(() -> new Sending(link, writers, Sending.Then.END));
    }

    /// As [#output], but more can be written afterwards.
    public Sink<Bytes, Long> outputKeptOpen() {
        return Sink.of(() -> new Sending(link, writers, Sending.Then.KEEP_OPEN));
    }

    /// Sends `bytes` now, and waits until the system has taken them. If the wait is interrupted they are still
    /// sent, unless the connection is closed first.
    public void write(Bytes bytes) throws IOException {
        link.outbox.hold(notNull(bytes, "bytes"), 0);
        writers.writeStarted();
        drain();
    }

    /// Tells the other side that nothing more will come. The connection can still be read.
    public void endOutput() throws IOException {
        link.outbox.end();
        drain();
    }

    /// Emits one element when this connection's server is asked to stop. On a client it never does.
    ///
    /// Give it to [Stream#haltWhen] to end ticks, queues and hubs. That does not end a read that is waiting; for
    /// the input there is [#inputUntilStop].
    public Stream<?> serverStopping() {
        return Stream.fromFuture(link.stopping);
    }

    /// The address of the other side.
    public SocketAddress remoteAddress() {
        return link.remote;
    }

    /// Ends the output and closes the connection, without waiting for the other side. What was written still
    /// arrives: see [Endpoint#withLinger]. If a sink is running, or has failed and nothing was begun since, or if
    /// a write is unfinished, it resets the connection instead.
    ///
    /// It cannot know that the code around it has failed. Call [#abort] then, or leave closing to [Tcp#serve] or
    /// [Tcp#connection], which do know.
    @Override
    public void close() {
        if (link.dismiss()) {
            if (writers.haveFinished() && link.outbox.size() == 0) {
                link.finish();
            } else {
                abort();
            }
        }
    }

    /// Resets the connection, so that the other side's read fails, and drops output that is still on its way. If
    /// the output has ended already, it is complete, and this is the same as [#close].
    public void abort() {
        link.dismiss();
        if (!link.giveUp(null) && !link.reactor.isCurrent()) {
            link.gone.join(); // if the process exited first, the system would send a plain end
        }
    }

    private void drain() throws IOException {
        try {
            link.outbox.drain();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw (IOException) new InterruptedIOException().initCause(e);
        }
    }
}
