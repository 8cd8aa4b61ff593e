package dev.runnel.micrometer;

import dev.runnel.runtime.StreamContext;
import io.micrometer.context.ContextSnapshot;
import io.micrometer.context.ContextSnapshotFactory;

/// Context through Micrometer's `context-propagation` library.
public final class MicrometerContext {
    private MicrometerContext() {}

    /// For [StreamContext#carry(StreamContext.Carrier)]: every thread-local value that has an accessor in the
    /// global `ContextRegistry`, such as SLF4J's MDC or the current observation.
    public static StreamContext.Carrier threadLocals() {
        ContextSnapshotFactory snapshots =
                ContextSnapshotFactory.builder().clearMissing(true).build();
        return () -> {
            ContextSnapshot snapshot = snapshots.captureAll();
            return task -> snapshot.wrap(task).run();
        };
    }
}
