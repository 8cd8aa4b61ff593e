package dev.runnel.runtime.internal.executor;

import java.io.Serial;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// What an executor fails with when its fiber is cancelled. Its cause is what the interrupted code threw; what is
/// suppressed in it are the failures of releases.
final class Cancellation extends Error {
    @Serial
    private static final long serialVersionUID = 1;

    Cancellation(@Nullable Throwable cause) {
        super(null, cause, true, false);
    }

    /// What its releases threw, as one.
    @Nullable
    Throwable releaseFailure() {
        return Arrays.stream(getSuppressed()).reduce(Failures::combine).orElse(null);
    }
}
