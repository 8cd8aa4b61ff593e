package dev.runnel.io;

import dev.runnel.Tasks;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/// I/O that another thread does.
final class Futures {
    private Futures() {}

    /// Runs a `release` that waits, on a thread of its own: on the caller's, anybody's interrupt would cut it
    /// short. An interrupt is kept for afterwards.
    static void finish(ThrowingRunnable release) throws IOException {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            release.run();
            return true;
        });
        Tasks.joinUninterruptibly(Thread.startVirtualThread(task));
        await(task);
    }

    /// Waits for `task`, and returns or throws what it did.
    static <A> A await(Future<A> task) throws IOException {
        try {
            return task.get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw (IOException) new InterruptedIOException().initCause(e);
        } catch (ExecutionException e) {
            switch (e.getCause()) {
                case IOException cause -> throw cause;
                case RuntimeException cause -> throw cause;
                case Error cause -> throw cause;
                case null, default -> throw new IOException(e);
            }
        }
    }
}
