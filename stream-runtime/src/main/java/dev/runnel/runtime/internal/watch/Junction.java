package dev.runnel.runtime.internal.watch;

import dev.runnel.runtime.Snapshot;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A concurrent operator: a buffer, and perhaps calls that fill it.
public final class Junction extends Place {
    /// Any thread may ask.
    public interface Gauges {
        int buffered();

        int capacity();

        /// The threads that are in a parallel call.
        List<Fiber> callers();
    }

    final Gauges gauges;

    public Junction(@Nullable Place downstream, String operator, Gauges gauges) {
        super(downstream, operator, tallyOf(downstream));
        this.gauges = gauges;
    }

    @Override
    public void open() {
        super.open();
        tally.include(this);
    }

    @Override
    public void close() {
        tally.exclude(this);
        super.close();
    }

    @Override
    Snapshot describe(List<Snapshot> feeding) {
        int buffered = gauges.buffered();
        List<Fiber> callers = gauges.callers();
        Snapshot.State idle = buffered > 0 ? Snapshot.State.DOWNSTREAM : Snapshot.State.UPSTREAM;
        return new Snapshot(
                operator,
                tally.name(),
                callers.isEmpty() ? idle : Snapshot.State.USER_CODE,
                buffered,
                gauges.capacity(),
                callers.size(),
                callers.stream().findFirst().flatMap(Traces::userFrame),
                feeding);
    }
}
