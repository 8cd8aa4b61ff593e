package dev.runnel.io.jdbc;

/// When a [Jdbc#batch] sink commits. Under either rule, a failure or a cancellation rolls back what is not committed.
public enum Commit {
    /// Once, when the input is complete: all of it is written, or none.
    AT_END,

    /// After each batch. A batch ends when it is full, when upstream is about to wait, and with the input.
    EACH_BATCH
}
