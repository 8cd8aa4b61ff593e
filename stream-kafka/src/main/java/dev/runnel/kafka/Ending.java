package dev.runnel.kafka;

/// How a pipeline ended, which decides how much of what it was given counts as handled.
enum Ending {
    /// A graceful stop ran its course: everything.
    DRAINED,

    /// It had enough, and may have dropped what it had read ahead: as far as its last offsets.
    SATISFIED,

    /// It failed or was cancelled, so an offset that it left out may be the very record at fault: as far as its
    /// offsets came without a gap.
    ABANDONED
}
