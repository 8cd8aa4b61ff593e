package dev.runnel.io.net;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/// Reacts to one connection, on the thread of a [Reactor]. It needs no locks, and must not block. If a method throws,
/// the failure is reported, and the connection is reset unless its output has ended.
@FunctionalInterface
public interface Protocol {
    /// The first call.
    default void connected(Peer peer) throws Exception {}

    /// Some bytes have arrived. The buffer is lent for this call only: keep `Bytes.of(data)`, not `data`.
    void received(Peer peer, ByteBuffer data) throws Exception;

    /// What had to wait has been sent: the time to write more.
    default void drained(Peer peer) throws Exception {}

    /// The other side has ended its output. By default this side closes, after sending what is waiting.
    default void inputEnded(Peer peer) throws Exception {
        peer.close();
    }

    /// The server has been asked to stop, and will reset this connection if it is still open at the deadline.
    default void serverStopping(Peer peer) throws Exception {}

    /// The last call, made once. `failure` is why the connection was closed, if something went wrong.
    default void closed(Peer peer, @Nullable Throwable failure) throws Exception {}
}
