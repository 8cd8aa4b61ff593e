package dev.runnel.testkit;

import java.util.List;

/// Something that a run did, `at` nanoseconds after it started. The value is the element or the exception.
record Event(long at, Kind kind, Object value) {
    enum Kind {
        ELEMENT,
        END,
        FAILURE
    }

    static Event end(long at) {
        return new Event(at, Kind.END, "");
    }

    /// Whether the last of `events` is an end or a failure.
    static boolean haveEnded(List<Event> events) {
        return !events.isEmpty() && events.getLast().kind != Kind.ELEMENT;
    }

    String what() {
        return switch (kind) {
            case ELEMENT -> value.toString();
            case END -> "(end)";
            case FAILURE -> "(failure: " + value + ")";
        };
    }

    @Override
    public String toString() {
        return Timeline.line(at, what());
    }
}
