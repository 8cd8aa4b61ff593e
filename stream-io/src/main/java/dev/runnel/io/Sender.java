package dev.runnel.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Sends a request, follows its redirects and judges its status. The JDK's own redirects would carry an API key to
/// any host.
record Sender(HttpClient client, Duration idleTimeout) {
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int MOST_REDIRECTS = 10;
    private static final int BODY_START_BYTES = 8192;
    private static final Duration BODY_START_PATIENCE = Duration.ofSeconds(1);
    private static final int SHOWN_CHARACTERS = 300;

    /// The exchange that ends with an `accepted` status, with its body unread. The caller closes it.
    Exchange open(HttpRequest first, IntPredicate accepted) throws Exception {
        HttpRequest request = first;
        for (int redirects = 0; ; redirects++) {
            String name = Credentials.describe(first)
                    + (redirects == 0 ? "" : " (redirected to " + Credentials.origin(request.uri()) + ")");
            Exchange exchange = new Exchange(client, request, name, idleTimeout);
            try {
                exchange.awaitHead();
                if (accepted.test(exchange.status())) {
                    return exchange;
                }
                if (!REDIRECTS.contains(exchange.status())) {
                    throw refusal(exchange, request, "");
                }
                if (redirects == MOST_REDIRECTS) {
                    throw refusal(exchange, request, " after " + MOST_REDIRECTS + " redirects, which is the limit");
                }
                request = redirected(exchange, request);
            } catch (Throwable failure) {
                try (exchange) {
                    throw failure;
                }
            }
            exchange.close();
        }
    }

    private static HttpRequest redirected(Exchange exchange, HttpRequest request) throws Exception {
        URI target = location(exchange, request.uri());
        if (target == null) {
            throw refusal(exchange, request, " without a usable Location");
        }
        if (isSecure(request.uri()) && !isSecure(target)) {
            throw refusal(exchange, request, ", a redirect from https to http, which is not followed");
        }
        boolean sameOrigin = Credentials.origin(target).equals(Credentials.origin(request.uri()));
        boolean becomesGet = exchange.status() == 303
                ? !request.method().equals("HEAD")
                : exchange.status() < 303 && request.method().equals("POST");
        HttpRequest.Builder next = HttpRequest.newBuilder(
                        request,
                        (header, _) -> (sameOrigin || Credentials.isHarmless(header))
                                && !(becomesGet
                                        && header.toLowerCase(Locale.ROOT).startsWith("content-")))
                .uri(target);
        return (becomesGet ? next.GET() : next).build();
    }

    private static @Nullable URI location(Exchange exchange, URI base) {
        try {
            // URI.resolve would drop the last segment of the path before a bare query.
            return exchange.header("Location")
                    .map(location -> base.resolve(location.startsWith("?") ? base.getRawPath() + location : location))
                    .filter(Sender::isHttp)
                    .orElse(null);
        } catch (IllegalArgumentException _) {
            return null;
        }
    }

    static boolean isHttp(URI uri) {
        return (isSecure(uri) || "http".equalsIgnoreCase(uri.getScheme()))
                && uri.getHost() != null
                && uri.getPort() <= 0xFFFF;
    }

    /// Whether a header can carry `value`. For other letters the client would silently send '?'.
    static boolean isAscii(String value) {
        return value.matches("[\\t -~]*");
    }

    private static boolean isSecure(URI uri) {
        return "https".equalsIgnoreCase(uri.getScheme());
    }

    private static HttpStatusException refusal(Exchange exchange, HttpRequest request, String remark) throws Exception {
        Bytes start = exchange.readStart(BODY_START_BYTES, BODY_START_PATIENCE);
        // A redirect's body tends to repeat its Location, which may be signed.
        String text = REDIRECTS.contains(exchange.status()) ? "" : new String(start.toArray(), UTF_8);
        String line = Credentials.hide(text, request)
                .replaceAll("[\\s\\p{Cc}\\p{Cf}\\p{Z}]+", " ")
                .strip();
        String shown = line.length() > SHOWN_CHARACTERS ? line.substring(0, SHOWN_CHARACTERS) + "..." : line;
        return new HttpStatusException(
                exchange.name() + " answered " + exchange.status() + remark + (shown.isEmpty() ? "" : ": " + shown),
                exchange.status(),
                exchange.headers(),
                start);
    }
}
