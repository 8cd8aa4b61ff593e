package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.StreamInterruptedException;
import java.io.Serial;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// What an executor fails with when its fiber is cancelled. Its cause is what the interrupted code threw; what is
/// suppressed in it are the failures of releases, also those of a run inside that code.
final class Cancellation extends Error {
    @Serial
    private static final long serialVersionUID = 1;

    Cancellation(@Nullable Throwable cause) {
        super(null, cause, true, false);
        if (cause instanceof StreamInterruptedException ofAnInnerRun) {
            Arrays.stream(ofAnInnerRun.getSuppressed()).forEach(this::addSuppressed);
        }
    }

    /// What its releases threw, as one.
    @Nullable
    Throwable releaseFailure() {
        return Arrays.stream(getSuppressed()).reduce(Failures::combine).orElse(null);
    }
}
