package dev.runnel;

import static dev.runnel.runtime.internal.check.Check.notNull;

import dev.runnel.runtime.Running;
import dev.runnel.runtime.internal.executor.ForkedTask;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// Plain blocking code with the handle of a run, for a server that has a waiting task for each client.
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
}
