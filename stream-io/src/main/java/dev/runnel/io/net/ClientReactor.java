package dev.runnel.io.net;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/// The Reactor that all clients share. It runs from the first connection until the last one closes.
final class ClientReactor {
    // Guarded by the class's monitor.
    private static @Nullable StreamLoop shared;
    private static int users;

    private ClientReactor() {}

    static synchronized StreamLoop acquire() throws IOException {
        if (shared == null) {
            shared = new StreamLoop(Reactor.startDaemon());
        }
        users++;
        return shared;
    }

    static void release() {
        StreamLoop unused = leave();
        if (unused != null) {
            unused.reactor().close();
        }
    }

    private static synchronized @Nullable StreamLoop leave() {
        if (--users > 0) {
            return null;
        }
        StreamLoop unused = shared;
        shared = null;
        return unused;
    }
}
