package dev.runnel.io.net;

import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// The Reactor that all clients share. It runs from the first connection until the last socket is gone.
final class ClientReactor {
    /// How long an exit of the JVM waits for connections that linger.
    private static final long EXIT_NANOS = TimeUnit.SECONDS.toNanos(2);

    // Guarded by the class's monitor.
    private static final Set<StreamLink> LINKS = new HashSet<>();
    private static @Nullable StreamLoop shared;
    private static int users;

    static {
        try {
            Runtime.getRuntime()
                    .addShutdownHook(Thread.ofPlatform()
                            .name("runnel-linger")
                            .inheritInheritableThreadLocals(false)
                            .unstarted(ClientReactor::awaitLingering));
        } catch (IllegalStateException _) {
            // The JVM is exiting already.
        }
    }

    private ClientReactor() {}

    static synchronized StreamLoop acquire() throws IOException {
        if (shared == null) {
            shared = new StreamLoop(Reactor.startDaemon());
        }
        users++;
        return shared;
    }

    /// Releases when the socket of `link` is gone.
    static void releaseWith(StreamLink link) {
        synchronized (ClientReactor.class) {
            LINKS.add(link);
        }
        var _ = link.gone.thenRun(() -> {
            synchronized (ClientReactor.class) {
                LINKS.remove(link);
            }
            release();
        });
    }

    static void release() {
        StreamLoop unused = leave();
        if (unused != null) {
            unused.reactor().close();
        }
    }

    /// A program that uploads, closes and exits must not lose the end of its upload to a late byte from the server.
    private static void awaitLingering() {
        CompletableFuture<?>[] lingering;
        synchronized (ClientReactor.class) {
            lingering = LINKS.stream()
                    .filter(StreamLink::isDismissed)
                    .map(link -> link.gone)
                    .toArray(CompletableFuture<?>[]::new);
        }
        CompletableFuture.allOf(lingering)
                .completeOnTimeout(null, EXIT_NANOS, TimeUnit.NANOSECONDS)
                .join();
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
