package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import java.net.SocketAddress;
import java.nio.ByteBuffer;

/// The other side of a connection, as a [Protocol] sees it. Any thread may use it, and nothing blocks.
///
/// A write goes out at once. What the socket does not take is kept and sent later, and until then nothing is read from
/// this peer. A write that fails closes this connection and is reported, but does not throw: so one protocol can write
/// to many peers.
public interface Peer {
    /// Sends `bytes`. False means that they are dropped, because the output has ended or failed.
    boolean write(Bytes bytes);

    /// As [#write(Bytes)], for what remains in `data`. Its position does not move, and it can be reused at once.
    boolean write(ByteBuffer data);

    /// How much is waiting to be sent. If there is any, [Protocol#drained] follows.
    long unsentBytes();

    /// Stops reading from this peer until [#resume]. The idle timeout does not count meanwhile.
    void pause();

    /// Reads again after [#pause].
    void resume();

    /// Sends what is waiting and then the end of the output. Input goes on.
    void endOutput();

    /// Sends what is waiting, and then closes the connection. Further input is dropped.
    void close();

    /// Resets the connection, and drops what is waiting. On a Unix-domain socket the other side may see a plain
    /// end.
    void abort();

    /// Its address.
    SocketAddress remoteAddress();
}
