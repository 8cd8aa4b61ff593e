package dev.runnel.runtime;

/// A reason why what comes out of a stream does not prove that what went in has been handled.
public enum LooseEnd {
    /// An operator was closed before its end, and may have dropped what it held: by a stop such as that of `take`,
    /// by a failure, even one that is then handled, or by a cancellation. Each sink that finishes in `transduce`
    /// counts as a stop.
    CUT_SHORT,

    /// A `tapSink` is about to start. It passes on elements that its sink may not have saved yet.
    SIDE_SINK,

    /// A `broadcast` or a `partition` is about to start. What one branch emits says nothing of the work of another.
    BRANCHES,

    /// A `mapParUnordered`, `groupByKey`, merge, `zipLatest`, `switchMap` or concurrent `flatMap` is about to
    /// start. The result of one element may overtake the work on an earlier one.
    OVERTAKING,

    /// A `haltWhen` or `haltAfter` is about to start. It may end the open-ended sources upstream as if they were
    /// complete, also those inside the work on an element.
    HALT
}
