package dev.runnel.testkit;

import static java.util.Objects.requireNonNull;

import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Clock;
import java.time.Duration;
import java.util.List;

/// Timed input and expected output, drawn as text. Each symbol takes one frame, and spaces take none.
///
/// | Symbol | Is |
/// |---|---|
/// | `-` | nothing |
/// | `a` | the element "a" |
/// | `[a, b]` | the element "\[a, b\]", as a list prints |
/// | `{text}` | the element "text" |
/// | &#124; | the end |
/// | `#` | a failure |
/// | `(ab#)` | several of those in one frame |
public final class Marbles {
    private final long frame;

    private Marbles(long frame) {
        this.frame = frame;
    }

    /// Diagrams in which each symbol lasts `frame`.
    public static Marbles ofFrame(Duration frame) {
        return new Marbles(VirtualTime.positiveNanos(frame, "frame"));
    }

    /// A stream that does what `diagram` shows, counting from its own start. What its consumer is late for comes at
    /// once. It fails with an [IllegalStateException], and without an ending it waits forever.
    public Stream<String> stream(String diagram) {
        List<Event> events = Diagram.parse(diagram, frame).events();
        return Stream.<String>suspend(() -> {
                    long start = Clock.nanoTime();
                    return Stream.fromIterable(events).flatMap(event -> play(event, start));
                })
                .concat(Event.haveEnded(events) ? Stream.empty() : Stream.never());
    }

    private static Stream<String> play(Event event, long start) {
        Stream<String> marble = switch (event.kind()) {
            case ELEMENT -> Stream.of(event.what());
            case END -> Stream.empty();
            case FAILURE -> Stream.fail(new IllegalStateException("the # of a marble diagram"));
        };
        long delay = event.at() - (Clock.nanoTime() - start);
        return delay <= 0
                ? marble
                : Stream.of(marble)
                        .schedule(Schedule.spaced(Duration.ofNanos(delay)))
                        .flatMap(due -> due);
    }

    /// Runs `stream` for as long as `diagram` lasts, and expects exactly what that shows. Elements are compared as
    /// they print, and `#` matches any failure. It needs [VirtualTime].
    public void expect(Stream<?> stream, String diagram) {
        requireNonNull(stream, "stream must not be null");
        Diagram expected = Diagram.parse(diagram, frame);
        VirtualTime time = VirtualTime.current()
                .orElseThrow(() -> new IllegalStateException(
                        "marbles need virtual time: use StreamTestExtension or VirtualTime.run"));
        Recording recording = new Recording(stream, () -> {});
        time.await(recording::hasEnded, Math.max(0, expected.length() - 1));
        List<Event> actual = recording.events();
        recording.cancel();
        List<Event> wanted = expected.events();
        for (int i = 0; i < Math.max(wanted.size(), actual.size()); i++) {
            if (i >= wanted.size() || i >= actual.size() || !matches(wanted.get(i), actual.get(i))) {
                throw Timeline.mismatch(wanted.stream().map(Event::toString).toList(), actual, i);
            }
        }
    }

    private static boolean matches(Event expected, Event actual) {
        return expected.at() == actual.at()
                && expected.kind() == actual.kind()
                && (expected.kind() == Event.Kind.FAILURE || expected.what().equals(actual.what()));
    }
}
