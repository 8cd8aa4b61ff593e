package dev.runnel.bench.workload;

/// What a JVM has done before it is measured.
public enum Jvm {
    /// It has run many other streams of the same library, as an application's has.
    BUSY,
    /// It has run nothing else, so the JIT sees only the measured pipeline.
    CLEAN
}
