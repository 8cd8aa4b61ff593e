package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Snapshot;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.watch.Segment;
import dev.runnel.runtime.internal.watch.Tally;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/// One blocking call on a fork. A waiting virtual thread keeps its frames on the heap, and a server has thousands: so
/// there is no executor under the call.
public final class ForkedTask<R extends @Nullable Object> extends Forked<R> {
    private final Callable<? extends R> task;
    private final Fiber fiber;

    // Written by the fiber's thread, before it is over.
    private @Nullable Object done;
    private @Nullable Throwable failure;

    public ForkedTask(Callable<? extends R> task) {
        this.task = task;
        this.fiber = Fiber.current().child(this::work);
        fiber.start();
    }

    @Override
    public void requestStop() {
        // It has no sources to end.
    }

    @Override
    public Snapshot snapshot() {
        Segment segment = new Segment(null, "run", Tally.UNNAMED, this::fiber);
        segment.delivering(over.isFired());
        return segment.snapshot();
    }

    @Override
    Fiber fiber() {
        return fiber;
    }

    @Override
    @Nullable
    Throwable ending() {
        return failure;
    }

    @Override
    @Nullable
    Object done() {
        return done;
    }

    private void work(Fiber self) {
        try {
            done = task.call();
        } catch (Throwable thrown) {
            failure = Failures.thrownOn(self, thrown);
        }
        self.waitMasked(over::fire);
    }
}
