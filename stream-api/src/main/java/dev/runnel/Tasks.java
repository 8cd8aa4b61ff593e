package dev.runnel;

import static dev.runnel.runtime.internal.check.Check.notNull;

import dev.runnel.runtime.Running;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.ForkedTask;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// Plain blocking code on threads of its own, for those who write servers and connectors.
public final class Tasks {
    private Tasks() {}

    /// Calls `task` on a virtual thread of its own. While it waits, it takes much less heap than
    /// `Stream.fromCallable(task).fork(sink)`.
    ///
    /// The task is always called. It is cancelled as a callback is, and so are the runs and waits inside it; a
    /// graceful stop does not reach them. It gets no [dev.runnel.runtime.StreamContext], so run it within one that
    /// you have captured.
    public static <R extends @Nullable Object> Running<R> fork(Callable<? extends R> task) {
        return new ForkedTask<R>(notNull(task, "task"));
    }

    /// Waits until `thread` has ended, as a release must that owns a thread. An interrupt is kept for afterwards.
    public static void joinUninterruptibly(Thread thread) {
        joinUninterruptibly(thread, ChronoUnit.FOREVER.getDuration());
    }

    /// The same for at most `limit`, in real time. Tells whether `thread` has ended.
    public static boolean joinUninterruptibly(Thread thread, Duration limit) {
        notNull(thread, "thread");
        long nanos = Check.nanos(limit, "limit");
        boolean interrupted = false;
        for (long start = System.nanoTime(), left = nanos;
                left > 0 && thread.isAlive();
                left = nanos - (System.nanoTime() - start)) {
            try {
                thread.join(Duration.ofNanos(left));
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return !thread.isAlive();
    }
}
