package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Pipeline;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/// The `text/event-stream` format, both ways. For a client that reconnects, see [Http#events].
public final class ServerSentEvents {
    private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");

    private ServerSentEvents() {}

    /// Bytes as events, by the rules of the HTML standard: comments and unknown fields are skipped, malformed UTF-8
    /// becomes U+FFFD, and an event that no blank line completes is dropped.
    ///
    /// An event may take 16 MB, counting its data so far and the line being read. A larger one fails at once, with
    /// a [java.net.ProtocolException].
    public static Pipeline<Bytes, ServerSentEvent> decode() {
        return decode(Gathered.DEFAULT_LIMIT);
    }

    /// As [#decode()], for events of at most `maxEventBytes`. The limit can be as high as 1,000,000,000.
    public static Pipeline<Bytes, ServerSentEvent> decode(int maxEventBytes) {
        Gathered.validLimit(maxEventBytes, "maxEventBytes");
        return Windows.into(() -> {
            EventParser parser = new EventParser(maxEventBytes, "ServerSentEvents.decode(maxEventBytes)", "");
            return (piece, out) -> parser.parse(piece, out::emit);
        });
    }

    /// Events as bytes, one piece for each. The format has one kind of line end, so a CR or CR LF in the data is
    /// decoded as LF.
    public static Pipeline<ServerSentEvent, Bytes> encode() {
        return Pipeline.of(() -> (event, out) -> out.emit(Bytes.utf8(format(event))));
    }

    /// A comment, which clients skip. Sent between events by [dev.runnel.Stream#keepAlive], it keeps a quiet
    /// connection open.
    public static Bytes comment(String text) {
        return Bytes.utf8(field("", notNull(text, "text")) + "\n");
    }

    private static String format(ServerSentEvent event) {
        return (event.type().equals(ServerSentEvent.DEFAULT_TYPE) ? "" : field("event", event.type()))
                + event.id().map(id -> field("id", id)).orElse("")
                + event.retry()
                        .map(retry -> field("retry", Long.toString(TimeUnit.MILLISECONDS.convert(retry))))
                        .orElse("")
                + field("data", event.data())
                + "\n";
    }

    /// Every line of `value` gets the name before it, so none can pass for another field.
    private static String field(String name, String value) {
        return name + ": " + LINE_END.matcher(value).replaceAll("\n" + name + ": ") + "\n";
    }
}
