package dev.runnel.runtime;

import org.jspecify.annotations.Nullable;

/// What a blocking body reads from.
public interface Input<A> {
    /// Returns the next value, or null at the end. If upstream fails, this throws its exception.
    @Nullable
    A read() throws Exception;
}
