package dev.runnel.option;

/// Which input's end is the end of a merge. The others are then cancelled; what they had handed over still arrives.
public enum HaltStrategy {
    /// The first input.
    LEFT,
    /// The last input.
    RIGHT,
    /// All inputs.
    BOTH,
    /// Any input.
    EITHER
}
