package dev.runnel.io.net;

import java.nio.channels.SelectableChannel;
import org.jspecify.annotations.Nullable;

/// Owns one channel, and reacts to it on the thread of a [Reactor]. It needs no locks, and must not block.
public interface EventHandler {
    /// The channel, which is asked for once.
    SelectableChannel channel();

    /// The channel is ready for `operations`: some of those that `registration` watches. This is called again for
    /// as long as it stays so. If it throws, the failure is reported and the channel is closed.
    void ready(Registration registration, int operations) throws Exception;

    /// The last call, made once. The channel is closed right after it, unless it was unregistered. `failure` is
    /// what the handler threw, if that is the reason.
    default void detached(@Nullable Throwable failure) throws Exception {}
}
