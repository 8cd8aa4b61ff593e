package dev.runnel.runtime.internal.executor;

import java.io.Serial;

/// A failure on its way past handlers that must not see it.
final class Bypass extends Error {
    @Serial
    private static final long serialVersionUID = 1;

    final Exception failure;
    final transient Frame destination;

    Bypass(Exception failure, Frame destination) {
        super(null, null, false, false);
        this.failure = failure;
        this.destination = destination;
    }
}
