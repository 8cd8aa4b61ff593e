package dev.runnel.testkit;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// A run on a fork, and what it has done so far. The monitor guards the events.
final class Recording {
    private final long start = Clock.nanoTime();
    private final Scheduler clock = Clock.scheduler();
    private final List<Event> events = new ArrayList<>();
    private final Running<?> run;
    private volatile boolean cancelling;

    /// `afterElement` runs on the consumer's thread, and can hold it up.
    Recording(Stream<?> stream, ThrowingRunnable afterElement) {
        run = stream.<@Nullable Void>fork(Sink.forEach(element -> {
            add(new Event(elapsed(), Event.Kind.ELEMENT, element));
            afterElement.run();
        }));
        var future = run.toFuture();
        var _ = future.whenComplete((_, failure) -> {
            if (!(cancelling && future.isCancelled())) {
                add(failure == null ? Event.end(elapsed()) : new Event(elapsed(), Event.Kind.FAILURE, failure));
            }
        });
    }

    long elapsed() {
        return clock.nanoTime() - start;
    }

    private synchronized void add(Event event) {
        events.add(event);
    }

    synchronized List<Event> events() {
        return List.copyOf(events);
    }

    synchronized Optional<Event> event(int index) {
        return index < events.size() ? Optional.of(events.get(index)) : Optional.empty();
    }

    synchronized boolean hasEnded() {
        return Event.haveEnded(events);
    }

    /// Cancels the run. What that made fail, such as a release, is thrown.
    void cancel() {
        boolean ended = hasEnded();
        cancelling = true;
        if (run.cancel() instanceof Exit.Failure<?> failure && !ended) {
            throw new AssertionError("the stream failed when it was cancelled: " + failure.cause(), failure.cause());
        }
    }
}
