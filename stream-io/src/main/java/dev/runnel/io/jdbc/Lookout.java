package dev.runnel.io.jdbc;

import dev.runnel.runtime.function.ThrowingConsumer;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// Notices the interrupt of a platform thread that is blocked in the driver, and so cannot notice it itself. It looks
/// at intervals, because waking another thread for each call would cost as much as an [Errand].
///
/// It is *idle*, *watching* a caller, *resting* after an interval without a call, or *closed*. Only a call that finds
/// it resting wakes it. The lock guards that state and is held while the lookout acts, so nothing that it does can
/// reach a later call, such as a commit.
final class Lookout {
    private static final long BETWEEN_LOOKS_MILLIS = 50;
    private static final long UNTIL_WOKEN = 0;

    private final Errand<?> looking;
    private @Nullable Thread caller;
    private boolean calledSinceLastLook;
    private boolean resting;
    private boolean closed;

    /// `onInterrupt` has to end the call that it is given.
    Lookout(ThrowingConsumer<Underway> onInterrupt) {
        this.looking = Errand.of(() -> look(onInterrupt));
    }

    /// Makes `call` on this thread.
    <T> T watch(Callable<T> call) throws Exception {
        synchronized (this) {
            caller = Thread.currentThread();
            calledSinceLastLook = true;
            if (resting) {
                notifyAll();
            }
        }
        try {
            return call.call();
        } finally {
            synchronized (this) {
                caller = null;
            }
        }
    }

    void close() throws Exception {
        synchronized (this) {
            closed = true;
            notifyAll();
        }
        looking.result();
    }

    private synchronized void look(ThrowingConsumer<Underway> onInterrupt) throws Exception {
        while (!closed) {
            if (caller != null && caller.isInterrupted()) {
                onInterrupt.accept(limit -> {
                    wait(limit.toMillis());
                    return caller == null;
                });
            }
            if (!closed) {
                resting = caller == null && !calledSinceLastLook;
                calledSinceLastLook = false;
                wait(resting ? UNTIL_WOKEN : BETWEEN_LOOKS_MILLIS);
            }
        }
    }
}
