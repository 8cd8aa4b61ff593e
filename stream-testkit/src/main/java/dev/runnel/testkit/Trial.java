package dev.runnel.testkit;

import dev.runnel.Stream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// One run of an operator for the law checker, under a clock of its own, which finds hangs and leaks.
final class Trial<A> {
    /// A run that has not ended by then counts as waiting.
    private static final long HORIZON = TimeUnit.HOURS.toNanos(1);

    /// What a run delivered, and how it ended; it is waiting if it has not.
    record Outcome(List<Object> elements, @Nullable Event ending) {
        boolean failedWith(Exception failure) {
            return ending != null && ending.value().equals(failure);
        }

        boolean reports(Exception failure) {
            return failedWith(failure)
                    || (ending != null
                            && ending.value() instanceof Throwable other
                            && List.of(other.getSuppressed()).contains(failure));
        }

        /// Equal for endings that mean the same. Each run may make its own exception.
        String describeEnding() {
            return ending == null ? "(still waiting)" : ending.what();
        }

        @Override
        public String toString() {
            return elements + " " + describeEnding();
        }
    }

    /// How many elements the source has been asked for, if they come one at a time.
    final AtomicInteger pulled = new AtomicInteger();

    /// What was delivered before any time had passed.
    List<Object> immediate = List.of();

    boolean forked;
    private final AtomicInteger open = new AtomicInteger();
    private final Stream<A> source;

    Trial(Stream<A> source) {
        this.source = Stream.unwrapScoped(scope -> {
            open.incrementAndGet();
            scope.onExit(_ -> open.decrementAndGet());
            return source;
        });
    }

    /// The source, with its elements coming one at a time.
    Stream<A> singly() {
        return source.tap(_ -> pulled.incrementAndGet());
    }

    Stream<A> source() {
        return source;
    }

    /// Runs `stream`, whose consumer stalls at element number `stallAt`, and cancels it if it has not ended.
    Outcome run(Stream<?> stream, int stallAt) throws Exception {
        List<Event> events = new ArrayList<>();
        VirtualTime.run(time -> {
            AtomicInteger delivered = new AtomicInteger();
            Recording recording = new Recording(stream, () -> {
                if (delivered.incrementAndGet() == stallAt) {
                    Stream.never().runDrain();
                }
            });
            time.await(recording::hasEnded, HORIZON);
            events.addAll(recording.events());
            forked = time.scheduler().forks() > 1;
            recording.cancel();
            if (recording.events().size() > events.size()) {
                throw new AssertionError("after its cancellation it still gave "
                        + recording.events().getLast().what());
            }
            if (open.get() != 0) {
                throw new AssertionError("its source was not released");
            }
        });
        Event ending = Event.haveEnded(events) ? events.removeLast() : null;
        immediate = events.stream()
                .filter(event -> event.at() == 0)
                .map(Event::value)
                .toList();
        return new Outcome(events.stream().map(Event::value).toList(), ending);
    }

    Outcome run(Stream<?> stream) throws Exception {
        return run(stream, -1);
    }
}
