package dev.runnel.runtime.internal.watch;

import dev.runnel.runtime.Snapshot;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Operators that run on one thread: all of that thread's, or those upstream of a name.
public final class Segment extends Place {
    private final Supplier<Fiber> fiber;
    /// Its thread is further downstream. Written by that thread alone.
    private final AtomicBoolean delivering = new AtomicBoolean();

    public Segment(@Nullable Place downstream, String operator, Tally tally, Supplier<Fiber> fiber) {
        super(downstream, operator, tally);
        this.fiber = fiber;
    }

    public void delivering(boolean now) {
        delivering.setOpaque(now);
    }

    public boolean isDelivering() {
        return delivering.getOpaque();
    }

    @Override
    Snapshot describe(List<Snapshot> feeding) {
        Fiber thread = fiber.get();
        Snapshot.State state = state(thread);
        Optional<StackTraceElement> location =
                state == Snapshot.State.USER_CODE ? Traces.userFrame(thread) : Optional.empty();
        return new Snapshot(operator, tally.name(), state, 0, 0, 0, location, feeding);
    }

    private Snapshot.State state(Fiber thread) {
        if (isDelivering()) {
            return Snapshot.State.DOWNSTREAM;
        }
        if (upstream().stream().anyMatch(place -> place instanceof Segment inner && inner.holds(thread))) {
            return Snapshot.State.UPSTREAM;
        }
        return switch (thread.activity()) {
            case RUNNING -> Traces.isInIo(thread) ? Snapshot.State.IO : Snapshot.State.USER_CODE;
            case WAITING -> Snapshot.State.UPSTREAM;
            case HELD_BACK -> Snapshot.State.DOWNSTREAM;
            case SLEEPING -> Snapshot.State.TIMER;
        };
    }

    private boolean holds(Fiber thread) {
        return !isDelivering() && thread.equals(fiber.get());
    }
}
