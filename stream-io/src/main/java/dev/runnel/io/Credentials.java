package dev.runnel.io;

import java.net.URI;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/// What in a request may be secret: the user and the query of its URI, and every header that is not known to be
/// harmless. A list of secret headers would miss each API's own name for its key.
final class Credentials {
    private static final Set<String> HARMLESS_HEADERS = Set.of(
            "accept",
            "accept-encoding",
            "accept-language",
            "cache-control",
            "content-encoding",
            "content-language",
            "content-type",
            "if-match",
            "if-modified-since",
            "if-none-match",
            "if-range",
            "if-unmodified-since",
            "last-event-id",
            "range",
            "user-agent");

    /// Hiding shorter values would garble a text more than it protects.
    private static final int SHORTEST_SECRET = 4;

    private Credentials() {}

    static boolean isHarmless(String header) {
        return HARMLESS_HEADERS.contains(header.toLowerCase(Locale.ROOT));
    }

    /// What messages call `request`.
    static String describe(HttpRequest request) {
        return request.method() + " " + origin(request.uri()) + request.uri().getRawPath();
    }

    /// The same text for the same scheme, host and port.
    static String origin(URI uri) {
        String scheme = uri.getScheme().toLowerCase(Locale.ROOT);
        boolean usualPort = uri.getPort() == -1 || uri.getPort() == (scheme.equals("https") ? 443 : 80);
        return scheme + "://" + uri.getHost().toLowerCase(Locale.ROOT) + (usualPort ? "" : ":" + uri.getPort());
    }

    /// `text` without the secrets of `request`, which servers tend to quote when they refuse them.
    static String hide(String text, HttpRequest request) {
        URI uri = request.uri();
        List<String> values = new ArrayList<>(Arrays.asList(uri.getRawQuery(), uri.getQuery(), uri.getUserInfo()));
        request.headers().map().forEach((name, all) -> values.addAll(isHarmless(name) ? List.of() : all));
        return values.stream()
                .filter(Objects::nonNull)
                .flatMap(value -> Arrays.stream(value.split("[;,&] *")))
                .flatMap(part -> List.of(part, part.replaceFirst("^[^ =:]*[ =:]", "")).stream())
                .filter(secret -> secret.length() >= SHORTEST_SECRET)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .reduce(text, (shown, secret) -> shown.replace(secret, "***"));
    }
}
