package dev.runnel.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/// Reads `System.in`, which nothing can wake. So a read that may wait gets a daemon thread, and a cancelled run leaves
/// it behind. That read stays *pending* until some run has *claimed* its result, so no byte is lost or read twice.
final class StandardInput {
    private static @Nullable FutureTask<Bytes> pending;

    private StandardInput() {}

    /// Empty only at the end.
    static Bytes next() throws IOException, InterruptedException {
        while (true) {
            FutureTask<Bytes> read = pendingRead();
            try {
                read.get();
            } catch (ExecutionException _) {
                // It is thrown below, by the run that claims it.
            }
            if (claim(read)) {
                return Futures.await(read);
            }
        }
    }

    private static synchronized FutureTask<Bytes> pendingRead() throws IOException {
        if (pending != null) {
            return pending;
        }
        InputStream in = System.in;
        FutureTask<Bytes> read = new FutureTask<>(() -> IoStreams.nextPiece(in, new byte[Bytes.PIECE_SIZE]));
        if (in.available() > 0) {
            read.run();
        } else {
            Thread.ofPlatform().name("runnel-stdin").daemon().start(read);
        }
        pending = read;
        return read;
    }

    private static synchronized boolean claim(FutureTask<Bytes> read) {
        boolean first = read.equals(pending);
        if (first) {
            pending = null;
        }
        return first;
    }
}
