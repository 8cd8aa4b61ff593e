package dev.runnel.io.net;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.util.function.IntConsumer;

/// What a [Reactor] waits in, and reads the time from. A test can replace it to script readiness and time.
///
/// Only the Reactor's thread calls it, except for [#wakeUp] and [#nanoTime]. Operations are the bits of
/// [java.nio.channels.SelectionKey].
public interface Demultiplexer extends Closeable {
    /// One watched channel.
    interface Watch {
        /// Sets the operations to wait for.
        void interest(int operations);

        /// Stops watching, and leaves the channel open.
        void cancel();
    }

    /// A demultiplexer on a new [java.nio.channels.Selector].
    static Demultiplexer open() throws IOException {
        return new SelectorDemultiplexer();
    }

    /// Starts to watch a non-blocking channel, for no operation yet. It is never called during [#await].
    Watch watch(SelectableChannel channel, IntConsumer listener) throws IOException;

    /// Waits at most `nanos` for readiness or a [#wakeUp], and gives each ready channel's listener its ready
    /// operations. A channel that stays ready is reported by every call.
    void await(long nanos) throws IOException;

    /// Ends the current or the next [#await].
    void wakeUp();

    /// A monotonic reading, of which only differences have meaning.
    default long nanoTime() {
        return System.nanoTime();
    }
}
