package dev.runnel.runtime;

import org.jspecify.annotations.Nullable;

/// One run of a custom operator. It is called by one thread at a time, and only when downstream wants more. Every
/// method may throw, which fails the stream after whatever it had emitted.
///
/// The calls are [#start], then [#element], [#chunk] and [#idle] in any order, then at most one of [#end] and
/// [#beforeFailure], and always [#close].
@FunctionalInterface
public interface Operator<A, B> {
    /// Called before upstream starts.
    default void start(Downstream<B> out) throws Exception {}

    /// Handles the next element.
    void element(A element, Downstream<B> out) throws Exception;

    /// Offers several elements that exist already. Return true if you have handled them all, or false to get them one
    /// at a time.
    default boolean chunk(Chunk<A> elements, Downstream<B> out) throws Exception {
        return false;
    }

    /// Upstream is about to wait: the time to flush.
    default void idle(Downstream<B> out) throws Exception {}

    /// Upstream is complete.
    default void end(Downstream<B> out) throws Exception {}

    /// Upstream has failed, and the failure follows whatever this emits. Hand over what you hold, unless that would
    /// claim that the input was complete.
    default void beforeFailure(Downstream<B> out) throws Exception {}

    /// Releases what the operator holds. It is shielded from cancellation.
    default void close(Exit<@Nullable Void> exit) throws Exception {}
}
