package dev.runnel.runtime;

import org.jspecify.annotations.Nullable;

/// One run of a custom sink. It calls [Downstream#stop] when it has read enough, and what it emits are its leftovers:
/// elements that it read but leaves to the next sink.
public interface SinkOperator<A, R extends @Nullable Object> extends Operator<A, A> {
    /// Called once, after the sink has stopped or its input has ended; never after a failure.
    R result() throws Exception;
}
