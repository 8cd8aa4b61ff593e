package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.io.internal.Require;
import java.time.Duration;
import java.util.Optional;

/// One event of a `text/event-stream`. No value can forge a field: `data` may have any number of lines, and a line end
/// in `type` or `id` is refused.
///
/// @param type what kind of event it is; `message` unless the stream says otherwise
/// @param data the content
/// @param id where a client resumes. A decoded event has the latest one that its stream has set.
/// @param retry how long a client waits before it reconnects. A decoded event has the latest that its stream has set.
public record ServerSentEvent(String type, String data, Optional<String> id, Optional<Duration> retry) {
    static final String DEFAULT_TYPE = "message";

    /// Refuses what the format cannot carry.
    public ServerSentEvent {
        if (notNull(type, "type").isEmpty() || hasLineEnd(type)) {
            throw new IllegalArgumentException("type must be one line, and not empty");
        }
        notNull(data, "data");
        if (notNull(id, "id").filter(it -> hasLineEnd(it) || it.contains("\0")).isPresent()) {
            throw new IllegalArgumentException("id must be one line, without NUL");
        }
        notNull(retry, "retry").ifPresent(delay -> Require.notNegative(delay, "retry"));
    }

    /// An event of type `message`.
    public static ServerSentEvent of(String data) {
        return new ServerSentEvent(DEFAULT_TYPE, data, Optional.empty(), Optional.empty());
    }

    /// This event with another type.
    public ServerSentEvent withType(String type) {
        return new ServerSentEvent(type, data, id, retry);
    }

    /// This event with an id. An empty one makes clients forget the last.
    public ServerSentEvent withId(String id) {
        return new ServerSentEvent(type, data, Optional.of(notNull(id, "id")), retry);
    }

    /// This event, telling clients to wait for `retry`, in whole milliseconds, before they reconnect.
    public ServerSentEvent withRetry(Duration retry) {
        return new ServerSentEvent(type, data, id, Optional.of(notNull(retry, "retry")));
    }

    private static boolean hasLineEnd(String value) {
        return value.contains("\n") || value.contains("\r");
    }
}
