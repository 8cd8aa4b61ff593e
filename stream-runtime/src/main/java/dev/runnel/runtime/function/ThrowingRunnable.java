package dev.runnel.runtime.function;

/// An action that may throw.
@FunctionalInterface
public interface ThrowingRunnable {
    /// Performs the action.
    void run() throws Exception;
}
