package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Pipeline;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.time.Duration;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;

/// Tells a listener how far a stream of bytes has come. It is immutable; each run counts for itself.
///
/// The first report is at zero, and the count never falls. The last report is [Progress#done] if the stream reached
/// its end, and not if it failed or its consumer stopped it. The listener runs on the stream's thread, and what it
/// throws fails the stream.
public final class ProgressMeter {
    private static final Duration DEFAULT_INTERVAL = Duration.ofMillis(100);

    private final ThrowingConsumer<? super Progress> listener;
    private final OptionalLong total;
    private final Duration interval;

    private ProgressMeter(ThrowingConsumer<? super Progress> listener, OptionalLong total, Duration interval) {
        this.listener = listener;
        this.total = total;
        this.interval = interval;
    }

    /// A meter for an unknown total, which reports at most every 100 ms.
    public static ProgressMeter of(ThrowingConsumer<? super Progress> listener) {
        return new ProgressMeter(notNull(listener, "listener"), OptionalLong.empty(), DEFAULT_INTERVAL);
    }

    /// This meter, expecting `bytes` in all. If more arrive, the total counts as unknown from then on.
    public ProgressMeter withTotal(long bytes) {
        return new ProgressMeter(listener, OptionalLong.of(Require.notNegative(bytes, "bytes")), interval);
    }

    /// This meter, with at least `interval` between reports, apart from the last. With zero it reports every piece.
    public ProgressMeter withInterval(Duration interval) {
        return new ProgressMeter(listener, total, Require.notNegative(interval, "interval"));
    }

    /// Passes bytes on unchanged, and reports on them.
    public Pipeline<Bytes, Bytes> pipeline() {
        return Pipeline.of(this::newTracker);
    }

    ProgressTracker newTracker() {
        return new ProgressTracker(listener, total, TimeUnit.NANOSECONDS.convert(interval));
    }
}
