package dev.runnel.runtime.internal.fiber;

import java.io.Serial;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/// Recognises an interrupt in the exception that blocking code turned it into.
public final class Interrupts {
    /// Ends a wait for a [StopSignal], by the same path as an interrupt would.
    static final class Stopped extends InterruptedException {
        @Serial
        private static final long serialVersionUID = 1;
    }

    private Interrupts() {}

    static void restore(InterruptedException interrupt) {
        if (!(interrupt instanceof Stopped)) {
            Thread.currentThread().interrupt();
        }
    }

    /// What lies below a future's wrapper happened on another thread.
    public static boolean caused(Throwable failure) {
        return Causes.of(failure)
                .takeWhile(cause -> !(cause instanceof ExecutionException || cause instanceof CompletionException))
                .anyMatch(InterruptedException.class::isInstance);
    }
}
