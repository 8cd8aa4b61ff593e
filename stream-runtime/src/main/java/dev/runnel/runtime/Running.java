package dev.runnel.runtime;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/// A run on a virtual thread of its own. Close it, or join it.
public interface Running<R extends @Nullable Object> extends AutoCloseable {
    /// Waits for the run, and returns or throws as `run` does. A cancelled run throws [StreamInterruptedException].
    /// So does an interrupted wait, which leaves the run alone.
    R join();

    /// Cancels the run, waits until it has released everything, and tells how it ended. Called from one of the
    /// run's own callbacks, on whichever thread, or from a run or task that one has forked, it does not wait.
    Exit<R> cancel();

    /// Stops gracefully. Open-ended streams (queues, hubs, `async`, `never`, ticks and repetitions) and those
    /// marked `stoppable()` end, and what they had emitted drains through. If the run is still going after `grace`,
    /// it is cancelled. From within the run it does not wait, just as [#cancel] does not.
    Exit<R> stop(Duration grace);

    /// A future of the result, or of the very exception that the run fails with. Cancelling it cancels the run.
    CompletableFuture<R> toFuture();

    /// Whether the caller is on the run's thread or on one of its forks, and so cannot wait for it.
    boolean isCurrent();

    /// What each part of the run is doing now. A run that is over waits for downstream, and has no other parts.
    Snapshot snapshot();

    /// Cancels the run and waits for it. If it has failed and no other method has told anybody, this throws.
    @Override
    void close();
}
