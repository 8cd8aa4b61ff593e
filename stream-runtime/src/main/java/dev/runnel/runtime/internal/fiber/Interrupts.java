package dev.runnel.runtime.internal.fiber;

import java.io.Serial;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;

/// Recognises an interrupt in the exception that blocking code turned it into.
public final class Interrupts {
    /// Causes can form a cycle.
    private static final int DEEPEST_CAUSE = 32;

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

    public static boolean caused(Throwable failure) {
        Throwable cause = failure;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
            if (cause instanceof InterruptedException) {
                return true;
            }
            if (cause instanceof ExecutionException || cause instanceof CompletionException) {
                return false; // what lies below happened on another thread
            }
            cause = cause.getCause();
        }
        return false;
    }
}
