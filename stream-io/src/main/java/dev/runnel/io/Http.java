package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Stream;
import dev.runnel.io.internal.Require;
import dev.runnel.option.HaltStrategy;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Output;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntPredicate;

/// HTTP bodies as streams, over the JDK's client. It is immutable, and each run of its streams sends a new request.
///
/// - A status outside 200 to 299 fails with an [HttpStatusException], and a body that is cut off with a
///   [java.io.EOFException]. Silence fails with a [java.net.http.HttpTimeoutException].
/// - Up to 10 redirects are followed, but none from https to http. Another origin gets only the headers that are
///   known to hold no credentials.
/// - A body is read up to 512 KB ahead, and is not decompressed. A run that stops early closes its connection.
public final class Http {
    private static final Duration DEFAULT_CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final Duration DEFAULT_IDLE_TIMEOUT = Duration.ofSeconds(60);

    private final Sender sender;
    private final Map<String, String> headers;
    private final IntPredicate accepted;
    private final Optional<Schedule<? super IOException>> schedule;
    private final ProgressMeter meter;

    private Http(
            Sender sender,
            Map<String, String> headers,
            IntPredicate accepted,
            Optional<Schedule<? super IOException>> schedule,
            ProgressMeter meter) {
        this.sender = sender;
        this.headers = headers;
        this.accepted = accepted;
        this.schedule = schedule;
        this.meter = meter;
    }

    /// Uses one client that the whole JVM shares. It speaks HTTP/1.1, and has a connect timeout of 10 s.
    public static Http create() {
        return on(Shared.CLIENT);
    }

    /// Uses `client`, and never closes it. If it follows redirects itself, a request with a header that may be a
    /// credential is refused.
    public static Http on(HttpClient client) {
        Sender sender = new Sender(notNull(client, "client"), DEFAULT_IDLE_TIMEOUT);
        return new Http(sender, Map.of(), _ -> false, Optional.empty(), ProgressMeter.of(_ -> {}));
    }

    // Options

    /// Adds a header to every request that has none of that name. `value` must be printable ASCII.
    public Http withHeader(String name, String value) {
        notNull(name, "name");
        if (!Sender.isAscii(notNull(value, "value"))) {
            throw new IllegalArgumentException("value must be printable ASCII, on one line");
        }
        var _ = HttpRequest.newBuilder().header(name, value); // refuses names that are malformed or reserved
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.putAll(headers);
        all.put(name, value);
        return new Http(sender, all, accepted, schedule, meter);
    }

    /// Fails a request that has waited `timeout` for its server: to connect, to take more of the request, to answer
    /// or to send more. Time spent downstream or in the request's own body does not count. The default is 60 s.
    public Http withIdleTimeout(Duration timeout) {
        Sender patient = new Sender(sender.client(), Require.positive(timeout, "timeout"));
        return new Http(patient, headers, accepted, schedule, meter);
    }

    /// Lets [#get] and [#send] succeed with `statuses` as well as with 200 to 299. A redirect that is accepted is
    /// not followed.
    public Http withAcceptedStatuses(IntPredicate statuses) {
        return new Http(sender, headers, notNull(statuses, "statuses"), schedule, meter);
    }

    /// Sets when [#resumable], [#download] and [#events] try again after losing a connection. The schedule starts
    /// afresh whenever something new has arrived. By default the delay doubles from 100 ms to 10 s; a transfer
    /// gives up after 8 tries in a row, and an event stream never does.
    public Http withReconnectSchedule(Schedule<? super IOException> schedule) {
        notNull(schedule, "schedule");
        return new Http(sender, headers, accepted, Optional.of(schedule), meter);
    }

    /// Reports on response bodies, apart from event streams, with the total that the server states.
    public Http withProgress(ProgressMeter meter) {
        return new Http(sender, headers, accepted, schedule, notNull(meter, "meter"));
    }

    // Requests

    /// The body of `uri`.
    public Stream<Bytes> get(URI uri) {
        return send(requestFor(uri)).flatMap(Response::body);
    }

    /// Emits the response to `request`, and frees its connection once that has been handled downstream.
    public Stream<Response> send(HttpRequest request) {
        HttpRequest prepared = prepare(notNull(request, "request"));
        return afterIdle(Stream.scoped(scope -> new Response(
                scope.own(sender.open(prepared, status -> status / 100 == 2 || accepted.test(status))), meter)));
    }

    /// As [#get], but a body that is cut off or stalls goes on from where it was, with `Range` and `If-Range`. It
    /// fails if the resource has changed meanwhile, or has no strong `ETag` or `Last-Modified` to tell by. The
    /// first request is not retried.
    public Stream<Bytes> resumable(URI uri) {
        HttpRequest request = prepare(requestFor(uri));
        return afterIdle(Stream.suspend(() -> transfer(request).bytes()));
    }

    /// Saves the body of `uri` as [FileStreams#write] does, so `file` is replaced only by a complete one, and
    /// returns its size. It resumes as [#resumable] does, and starts over where that would fail.
    public long download(URI uri, Path file) throws IOException {
        return transfer(prepare(requestFor(uri))).into(notNull(file, "file"));
    }

    /// The server-sent events of `uri`, decoded as by [ServerSentEvents#decode()]. When the connection ends, fails
    /// or stalls, it reconnects with `Last-Event-ID`, no sooner than the server's `retry`. It ends when the server
    /// answers 204, or at a graceful stop. The first request is not retried. It runs on a fork, behind a
    /// buffer of 32.
    public Stream<ServerSentEvent> events(URI uri) {
        return events(uri, Gathered.DEFAULT_LIMIT);
    }

    /// As [#events(URI)], for events of at most `maxEventBytes`.
    public Stream<ServerSentEvent> events(URI uri, int maxEventBytes) {
        HttpRequest request = prepare(requestFor(uri));
        Gathered.validLimit(maxEventBytes, "maxEventBytes");
        Stream<ServerSentEvent> events = Stream.generate(out ->
                new EventSource(sender, request, reconnection(Reconnection.ENDLESS), maxEventBytes).writeEvents(out));
        return events.merge(Stream.never(), HaltStrategy.EITHER); // `never` ends at a graceful stop
    }

    /// `bytes` as the body of a request, sent in chunks. It runs on a fork, once for each time that the request is
    /// sent. If it fails, the request is aborted, and [#send] fails with the same exception.
    public static HttpRequest.BodyPublisher body(Stream<Bytes> bytes) {
        return new StreamBody(notNull(bytes, "bytes"), -1);
    }

    /// As [#body(Stream)], with a `Content-Length`. The request fails if the stream has another `length`.
    public static HttpRequest.BodyPublisher body(Stream<Bytes> bytes, long length) {
        return new StreamBody(notNull(bytes, "bytes"), Require.notNegative(length, "length"));
    }

    /// A response whose body is still to be read.
    public static final class Response {
        private final Exchange exchange;
        private final ProgressMeter meter;
        private final AtomicBoolean read = new AtomicBoolean();

        private Response(Exchange exchange, ProgressMeter meter) {
            this.exchange = exchange;
            this.meter = meter;
        }

        /// The status code.
        public int status() {
            return exchange.status();
        }

        /// The headers.
        public HttpHeaders headers() {
            return exchange.headers();
        }

        /// The body. It can be run once, and only while this response is being handled.
        public Stream<Bytes> body() {
            return Stream.suspend(() -> {
                if (read.getAndSet(true)) {
                    throw new IllegalStateException("the body of " + exchange.name() + " can be read only once");
                }
                return Stream.<Bytes>generate(out -> exchange.readBody(out::idle, out::write))
                        .via(meter.newTracker().tracking(exchange.length()));
            });
        }

        /// The status and the request, without credentials.
        @Override
        public String toString() {
            return status() + " from " + exchange.name();
        }
    }

    private static HttpRequest requestFor(URI uri) {
        if (!Sender.isHttp(notNull(uri, "uri"))) {
            throw new IllegalArgumentException(
                    "uri must start with http:// or https://, and have a valid host and port");
        }
        return HttpRequest.newBuilder(uri).build();
    }

    private HttpRequest prepare(HttpRequest request) {
        HttpRequest.Builder builder = HttpRequest.newBuilder(request, (_, _) -> true);
        headers.forEach((name, value) -> {
            if (request.headers().firstValue(name).isEmpty()) {
                builder.header(name, value);
            }
        });
        HttpRequest prepared = builder.build();
        for (String name : prepared.headers().map().keySet()) {
            if (sender.client().followRedirects() != HttpClient.Redirect.NEVER && !Credentials.isHarmless(name)) {
                throw new IllegalArgumentException("the client follows redirects itself, and could give the header "
                        + name + " to another origin; build it with Redirect.NEVER, and Http follows them safely");
            }
        }
        return prepared;
    }

    private Transfer transfer(HttpRequest request) {
        return new Transfer(sender, request, reconnection(Reconnection.LIMITED), meter.newTracker());
    }

    private Reconnection reconnection(Schedule<Object> byDefault) {
        return new Reconnection(schedule.orElse(byDefault));
    }

    /// Lets output downstream be flushed before the wait for a server.
    private static <A> Stream<A> afterIdle(Stream<A> waiting) {
        return Stream.<A>generate(Output::idle).concat(waiting);
    }

    /// Over HTTP/1.1 each stream has a connection of its own, so a slow reader holds up no other.
    private static final class Shared {
        static final HttpClient CLIENT = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(DEFAULT_CONNECT_TIMEOUT)
                .build();
    }
}
