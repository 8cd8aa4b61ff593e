package dev.runnel.option;

/// What happens to a new inner channel when as many run as may.
public enum MergeStrategy {
    /// It waits for one to end.
    BACK_PRESSURE,
    /// The oldest is cancelled to make room for it.
    BUFFER_SLIDING
}
