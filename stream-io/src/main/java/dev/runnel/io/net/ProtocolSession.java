package dev.runnel.io.net;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.io.Bytes;
import java.io.IOException;
import java.net.SocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/// A connection in the Reactor style. It reads unless it is paused, its output is blocked or its input has ended. Its
/// own fields are used on the Reactor's thread alone.
final class ProtocolSession extends Link implements Peer, Session {
    /// A busy connection saves waits this way, and still leaves the others their turn.
    private static final int READS_PER_TURN = 16;

    private final TcpServer server;
    private final Protocol protocol;
    private boolean paused;

    /// What was read while paused, to find out whether the other side is still there.
    private @Nullable ByteBuffer ahead;

    ProtocolSession(SocketChannel channel, TcpServer server, Protocol protocol) throws IOException {
        super(server.reactor, channel, server.endpoint.limits);
        this.server = server;
        this.protocol = protocol;
    }

    @Override
    public void start() throws IOException {
        open();
        updateInterest();
        guarded(() -> protocol.connected(this));
    }

    @Override
    public void serverStopping() {
        hurry();
        if (isReading()) {
            guarded(() -> protocol.serverStopping(this));
        }
    }

    @Override
    public boolean isDone() {
        return !isReading() && outbox.hasEnded();
    }

    @Override
    public void cancel() {
        abort(null);
    }

    @Override
    public boolean isCurrent() {
        return reactor.isCurrent();
    }

    @Override
    public boolean write(Bytes bytes) {
        notNull(bytes, "bytes");
        return hasRoom() && outbox.send(bytes);
    }

    @Override
    public boolean write(ByteBuffer data) {
        notNull(data, "data");
        return hasRoom() && outbox.send(data);
    }

    @Override
    public long unsentBytes() {
        return outbox.size();
    }

    @Override
    public void pause() {
        reactor.runOrPost(() -> paused = true);
    }

    @Override
    public void resume() {
        reactor.runOrPost(() -> {
            paused = false;
            idling.feed();
            updateInterest();
        });
    }

    @Override
    public void endOutput() {
        outbox.end();
    }

    @Override
    public void close() {
        finish();
    }

    @Override
    public void abort() {
        abort(null);
    }

    @Override
    public SocketAddress remoteAddress() {
        return remote;
    }

    @Override
    void readable() throws Exception {
        if (ahead != null && wantsInput()) {
            ByteBuffer data = ahead.flip();
            ahead = null;
            protocol.received(this, data);
        }
        ByteBuffer buffer = ReadBuffers.borrow();
        try {
            int count = ReadBuffers.SIZE;
            for (int reads = 0; reads < READS_PER_TURN && count == ReadBuffers.SIZE && wantsInput(); reads++) {
                count = read(buffer.clear());
                if (count > 0) {
                    protocol.received(this, buffer.flip());
                } else if (count < 0) {
                    inputEnded = true;
                    protocol.inputEnded(this);
                }
            }
        } finally {
            ReadBuffers.giveBack(buffer);
        }
        if (!wantsInput()) {
            updateInterest();
        }
    }

    @Override
    void drained() throws Exception {
        protocol.drained(this);
        updateInterest();
    }

    @Override
    void idle() {
        if (isReading() && !outbox.isBlocked()) {
            if (paused) {
                guarded(this::readAhead);
            } else {
                abort(limits.idleTimeout());
            }
        }
    }

    @Override
    void outputBroke(IOException cause) {
        abort(cause);
    }

    @Override
    void closed(@Nullable Throwable failure) {
        if (failure != null) {
            server.endpoint.report(remote, failure);
        }
        try {
            protocol.closed(this, failure);
        } catch (Throwable thrown) {
            server.endpoint.report(remote, thrown);
        }
        server.ended(this);
    }

    /// A reset shows only in a read, behind what came before it.
    private void readAhead() throws IOException {
        ByteBuffer buffer = ahead == null ? ByteBuffer.allocate(ReadBuffers.SIZE) : ahead;
        int count;
        do {
            count = channel.read(buffer);
        } while (count > 0);
        ahead = buffer.position() > 0 ? buffer : null;
    }

    private boolean wantsInput() {
        return isReading() && !paused && !inputEnded && !outbox.isBlocked();
    }

    private void updateInterest() {
        if (wantsInput()) {
            watch(SelectionKey.OP_READ);
            if (ahead != null) {
                reactor.post(() -> guarded(this::readable)); // the socket may never be ready again
            }
        } else if (isReading()) {
            ignore(SelectionKey.OP_READ);
        }
    }

    private boolean hasRoom() {
        if (!outbox.isBlocked() || outbox.size() <= limits.maxUnsentBytes) {
            return true;
        }
        IOException overflow = new IOException("more than " + limits.maxUnsentBytes
                + " bytes are waiting to be sent; wait for Protocol.drained, or raise Endpoint.withMaxUnsentBytes");
        abort(overflow);
        return false;
    }
}
