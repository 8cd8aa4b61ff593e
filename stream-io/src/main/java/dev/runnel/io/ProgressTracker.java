package dev.runnel.io;

import dev.runnel.Pipeline;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/// One run of a [ProgressMeter]. A download that starts over uses it again, and it then keeps quiet until the new
/// attempt has caught up with what was reported.
final class ProgressTracker implements Operator<Bytes, Bytes> {
    private final ThrowingConsumer<? super Progress> listener;
    private final OptionalLong expected;
    private final long intervalNanos;

    private OptionalLong total;
    private long transferred;
    private @Nullable Progress reported;
    private long reportedAt;

    ProgressTracker(ThrowingConsumer<? super Progress> listener, OptionalLong expected, long intervalNanos) {
        this.listener = listener;
        this.expected = expected;
        this.intervalNanos = intervalNanos;
        this.total = expected;
    }

    /// For one attempt at a body. The `length` that a server states counts for more than what the user expected.
    Pipeline<Bytes, Bytes> tracking(OptionalLong length) {
        total = length.isPresent() ? length : expected;
        transferred = 0;
        return Pipeline.of(() -> this);
    }

    @Override
    public void start(Downstream<Bytes> out) throws Exception {
        reportIfAhead();
    }

    @Override
    public void element(Bytes piece, Downstream<Bytes> out) throws Exception {
        transferred += piece.size();
        if (transferred > total.orElse(transferred)) {
            total = OptionalLong.empty();
        }
        if (Clock.nanoTime() - reportedAt >= intervalNanos) {
            reportIfAhead();
        }
        out.emit(piece);
    }

    @Override
    public void end(Downstream<Bytes> out) throws Exception {
        listener.accept(new Progress(transferred, OptionalLong.of(total.orElse(transferred)), true));
    }

    @Override
    public void beforeFailure(Downstream<Bytes> out) throws Exception {
        reportIfAhead();
    }

    private void reportIfAhead() throws Exception {
        Progress now = new Progress(transferred, total, false);
        if (reported == null
                || (transferred > reported.transferred()
                        && now.fraction().orElse(1) >= reported.fraction().orElse(0))) {
            reported = now;
            listener.accept(now);
            reportedAt = Clock.nanoTime();
        }
    }
}
