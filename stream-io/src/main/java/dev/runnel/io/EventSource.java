package dev.runnel.io;

import dev.runnel.runtime.Output;
import java.io.EOFException;
import java.io.IOException;
import java.net.ProtocolException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Optional;

/// One run of a client for server-sent events, over as many connections as it takes.
final class EventSource {
    private static final String LAST_EVENT_ID = "Last-Event-ID";
    private static final String MEDIA_TYPE = "text/event-stream";

    private final Sender sender;
    private final HttpRequest request;
    private final Reconnection reconnection;
    private final EventParser parser;

    EventSource(Sender sender, HttpRequest request, Reconnection reconnection, int maxEventBytes) {
        this.sender = sender;
        this.request = request;
        this.reconnection = reconnection;
        String lastId = request.headers().firstValue(LAST_EVENT_ID).orElse("");
        this.parser = new EventParser(maxEventBytes, "Http.events(uri, maxEventBytes)", lastId);
    }

    @SuppressWarnings("ReferenceEquality")
    void writeEvents(Output<ServerSentEvent> out) throws Exception {
        out.idle();
        Exchange exchange = connect();
        while (exchange.status() != 204) {
            IOException ended = new EOFException(exchange.name() + ": the server ended the event stream");
            IOException loss = read(exchange, out).orElse(ended);
            out.idle();
            try {
                exchange = reconnection.after(loss, parser.retry().orElse(Duration.ZERO), this::connect);
            } catch (IOException last) {
                if (last == ended) {
                    return; // the schedule wants no more, and nothing has failed
                }
                throw last;
            }
        }
        exchange.close();
    }

    private Exchange connect() throws Exception {
        String lastId = parser.lastId();
        if (!Sender.isAscii(lastId)) {
            throw new ProtocolException(Credentials.describe(request)
                    + " cannot be resumed: the last event's id is not printable ASCII, so no header can carry it");
        }
        HttpRequest.Builder next = HttpRequest.newBuilder(
                        request, (header, _) -> !header.equalsIgnoreCase(LAST_EVENT_ID))
                .setHeader("Accept", MEDIA_TYPE)
                .setHeader("Accept-Encoding", "identity")
                .setHeader("Cache-Control", "no-cache");
        return sender.open(
                (lastId.isEmpty() ? next : next.header(LAST_EVENT_ID, lastId)).build(),
                status -> status == 200 || status == 204);
    }

    /// Writes the events of `exchange`, closes it, and tells what it failed with, if anything.
    private Optional<IOException> read(Exchange exchange, Output<ServerSentEvent> out) throws Exception {
        try (exchange) {
            String type = exchange.header("Content-Type").orElse("no Content-Type");
            if (!type.split(";", -1)[0].strip().equalsIgnoreCase(MEDIA_TYPE)) {
                throw new ProtocolException(exchange.name() + " answered with " + type + ", not " + MEDIA_TYPE);
            }
            parser.restart();
            exchange.readBody(out::idle, piece -> {
                reconnection.progressed();
                parser.parse(piece, event -> {
                    out.write(event);
                    return true;
                });
            });
            return Optional.empty();
        } catch (IOException loss) {
            return Optional.of(loss);
        }
    }
}
