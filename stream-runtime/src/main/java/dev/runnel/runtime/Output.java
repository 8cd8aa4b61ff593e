package dev.runnel.runtime;

/// What a blocking body writes to, from its own thread and until it returns.
///
/// Once downstream has stopped or failed, or the run is cancelled, every call throws a private [Error]. That runs the
/// body's `finally` blocks and passes its `catch (Exception e)`. Catching it changes nothing.
public interface Output<A> {
    /// Writes `value`, and returns when the next one is wanted.
    void write(A value);

    /// Writes each of `values` as it is wanted, and returns when one more is.
    void writeAll(Iterable<? extends A> values);

    /// Announces that the body is about to wait, so that buffered output downstream is flushed.
    void idle();
}
