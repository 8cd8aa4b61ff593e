package dev.runnel.io;

import java.io.IOException;
import java.io.Serial;
import java.net.http.HttpHeaders;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;

/// A response had a status that was not accepted. The message has the status and the start of the body, without the
/// request's credentials.
public final class HttpStatusException extends IOException {
    @Serial
    private static final long serialVersionUID = 1;

    private final int status;
    private final HashMap<String, List<String>> headers;
    private final byte[] bodyStart;

    HttpStatusException(String message, int status, HttpHeaders headers, Bytes bodyStart) {
        super(message);
        this.status = status;
        this.headers = new HashMap<>(headers.map());
        this.bodyStart = bodyStart.toArray();
    }

    /// The status code.
    public int status() {
        return status;
    }

    /// The response's headers.
    public HttpHeaders headers() {
        return HttpHeaders.of(headers, (_, _) -> true);
    }

    /// As much of the body as came within a second, up to 8 KB. Unlike the message, it is as the server sent it.
    public Bytes bodyStart() {
        return Bytes.of(bodyStart);
    }

    /// The delay that a `Retry-After` header asks for in seconds, as for [dev.runnel.option.Schedule#delayFrom].
    public Optional<Duration> retryAfter() {
        return headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("[0-9]{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)));
    }
}
