package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import java.io.Serial;

/// Carries the checked exception that a run failed with. To get the original thrown, use `throwing(...)`.
public final class StreamException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /// Wraps `cause`.
    public StreamException(Throwable cause) {
        super(Check.notNull(cause, "cause"));
    }
}
