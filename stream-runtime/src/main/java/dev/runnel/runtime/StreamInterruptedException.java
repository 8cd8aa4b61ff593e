package dev.runnel.runtime;

import java.io.Serial;
import org.jspecify.annotations.Nullable;

/// The run was interrupted or cancelled. It has cleaned up; if the thread was interrupted, its flag is still set.
public final class StreamInterruptedException extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    /// `cause` is what the interrupted code threw, if anything.
    public StreamInterruptedException(@Nullable Throwable cause) {
        super("the stream was interrupted", cause);
    }
}
