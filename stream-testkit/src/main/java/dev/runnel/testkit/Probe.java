package dev.runnel.testkit;

import static java.util.Objects.requireNonNull;

import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.concurrent.StreamQueue;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/// Pulls a stream one element at a time, and asserts what comes. The stream starts with the first expectation, and is
/// asked for nothing between two.
///
/// Under [VirtualTime] an expectation lets the clock run until something comes, and the probe is closed with the test.
/// Otherwise it waits with Awaitility, and you close it.
public final class Probe<A> implements AutoCloseable {
    private final StreamQueue<Boolean> demand = new StreamQueue<>(BufferStrategy.unbounded());
    private final Recording recording;
    private final List<String> expected = new ArrayList<>();
    private boolean asked;

    private Probe(Stream<A> stream) {
        recording = new Recording(stream.onStart(demand::take), demand::take);
    }

    /// A probe of `stream`, which runs on a fork.
    public static <A> Probe<A> of(Stream<A> stream) {
        Probe<A> probe = new Probe<>(requireNonNull(stream, "stream must not be null"));
        VirtualTime.current().ifPresent(time -> time.atEnd(probe::close));
        return probe;
    }

    /// Asks for the next element, without waiting for it. Expectations ask by themselves.
    public Probe<A> request() {
        if (!asked) {
            asked = true;
            Stream.of(true).runForEach(demand::offer);
        }
        Patience.settle();
        return this;
    }

    /// Expects `elements`, in this order.
    @SafeVarargs
    public final Probe<A> expectNext(A... elements) {
        for (A element : elements) {
            expect(element.toString(), event -> isElement(event, element));
        }
        return this;
    }

    /// Expects `element` exactly `time` after the probe was made, by the virtual clock.
    public Probe<A> expectNextAt(Duration time, A element) {
        long at = VirtualTime.nanos(time, "time");
        expect(Timeline.line(at, element.toString()), event -> event.at() == at && isElement(event, element));
        return this;
    }

    /// Expects any element, and returns it.
    @SuppressWarnings("unchecked") // it came out of a Stream<A>
    public A next() {
        return (A) expect("(an element)", event -> event.kind() == Event.Kind.ELEMENT)
                .value();
    }

    /// Expects that nothing comes before `duration` has passed, and lets it pass.
    public Probe<A> expectSilence(Duration duration) {
        long nanos = VirtualTime.nanos(duration, "duration");
        long start = recording.elapsed();
        request();
        Patience.within(nanos, () -> pending().isPresent());
        if (pending().filter(event -> event.at() - start < nanos).isPresent()) {
            expected.add("(nothing before " + Timeline.format(start + nanos) + ")");
            throw mismatch();
        }
        return this;
    }

    /// Expects the end of the stream.
    public void expectEnd() {
        expect("(end)", event -> event.kind() == Event.Kind.END);
    }

    /// Expects the stream to fail with an instance of `type`, and returns that.
    public <X extends Throwable> X expectFailure(Class<X> type) {
        return type.cast(expect(
                        "(failure: " + type.getName() + ")",
                        event -> event.kind() == Event.Kind.FAILURE && type.isInstance(event.value()))
                .value());
    }

    /// Cancels the stream, and waits until it has released everything.
    @Override
    public void close() {
        recording.cancel();
    }

    private static boolean isElement(Event event, Object element) {
        return event.kind() == Event.Kind.ELEMENT && element.equals(event.value());
    }

    private Optional<Event> pending() {
        return recording.event(expected.size());
    }

    private Event expect(String description, Predicate<Event> matches) {
        request();
        Patience.eventually(() -> pending().isPresent() || recording.hasEnded());
        Optional<Event> event = pending();
        asked = false;
        expected.add(description);
        return event.filter(matches).orElseThrow(this::mismatch);
    }

    private AssertionError mismatch() {
        return Timeline.mismatch(expected, recording.events(), expected.size() - 1);
    }
}
