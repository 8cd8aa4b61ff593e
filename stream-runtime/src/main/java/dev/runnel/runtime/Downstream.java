package dev.runnel.runtime;

/// Where an [Operator] emits, during one of its calls.
public interface Downstream<A> {
    /// Emits `element`. False means that no more is wanted, and that the operator should return.
    ///
    /// If the stream is being pulled, as by an iterator, what one call emits is queued. So give long or endless
    /// output to [#emitAll].
    boolean emit(A element);

    /// Emits `elements`, which are iterated as downstream asks for them: maybe after this call has returned, but before
    /// the operator's next call.
    boolean emitAll(Iterable<? extends A> elements);

    /// Ends the operator's output after what it has emitted, and closes upstream.
    void stop();
}
