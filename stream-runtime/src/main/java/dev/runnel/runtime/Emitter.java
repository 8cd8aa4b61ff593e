package dev.runnel.runtime;

/// Where a callback API puts its elements. Any thread may call it, at any time.
public interface Emitter<A> {
    /// Emits `element`; under `BufferStrategy.suspend` it waits for room. Returns false if the element was not
    /// accepted: the strategy dropped it, the stream is over, or the wait was interrupted, which leaves the flag
    /// set.
    boolean emit(A element);

    /// Fails the stream after the elements emitted so far. Only the first ending counts.
    void fail(Exception failure);

    /// Ends the stream after the elements emitted so far. Only the first ending counts.
    void end();
}
