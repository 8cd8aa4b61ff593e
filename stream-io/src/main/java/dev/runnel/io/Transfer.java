package dev.runnel.io;

import dev.runnel.Stream;
import dev.runnel.runtime.Output;
import java.io.EOFException;
import java.io.IOException;
import java.io.Serial;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// One run of a GET that outlives its connections. Two responses are joined only if a strong validator shows that they
/// are of the same version.
final class Transfer {
    private static final Pattern CONTENT_RANGE =
            Pattern.compile("(?i)bytes (?:([0-9]{1,18})-[0-9]+|\\*)/(?:([0-9]{1,18})|\\*)");

    /// What was delivered cannot be continued. The message is for the reader of a stream; a download starts over.
    private static final class Unresumable extends IOException {
        @Serial
        private static final long serialVersionUID = 1;

        final IOException loss;

        Unresumable(IOException loss, String reason) {
            super(loss.getMessage() + "; it cannot be resumed, because " + reason, loss);
            this.loss = loss;
        }
    }

    /// The `header` whose `value` names a version.
    private record Validator(String header, String value) {}

    private final Sender sender;
    private final HttpRequest request;
    private final Reconnection reconnection;
    private final ProgressTracker progress;

    // Of the version being read.
    private Optional<Validator> validator = Optional.empty();
    private OptionalLong total = OptionalLong.empty();
    private long delivered;

    /// Where in the resource the next piece starts. It is behind `delivered` if a server sends bytes again.
    private long position;

    /// The last response was a whole range of an unknown total. A server may cap its ranges, so only a 416 can show
    /// that nothing follows.
    private boolean endUnknown;

    /// Only getting further than ever counts as progress, or a server that always drops would be asked forever.
    private long furthest;

    Transfer(Sender sender, HttpRequest request, Reconnection reconnection, ProgressTracker progress) {
        this.sender = sender;
        this.request = request;
        this.reconnection = reconnection;
        this.progress = progress;
    }

    Stream<Bytes> bytes() {
        return bytes(this::openWhole);
    }

    /// Returns the size of the file, once a whole version is in it.
    long into(Path file) throws IOException {
        Callable<Exchange> open = this::openWhole;
        while (true) {
            try {
                return bytes(open).throwing(IOException.class).run(FileStreams.write(file));
            } catch (Unresumable e) {
                if (Replacement.target(file).isEmpty()) {
                    throw e; // what went into a pipe cannot be taken back
                }
                open = () -> reconnection.after(e.loss, Duration.ZERO, this::openWhole);
            }
        }
    }

    private Stream<Bytes> bytes(Callable<Exchange> open) {
        return Stream.using(open, first -> {
            validator = validatorOf(first);
            total = first.length();
            delivered = 0;
            position = 0;
            return Stream.<Bytes>generate(out -> copy(first, out)).via(progress.tracking(total));
        });
    }

    private Exchange openWhole() throws Exception {
        return sender.open(request, status -> status / 100 == 2 && status != 206);
    }

    private void copy(Exchange first, Output<Bytes> out) throws Exception {
        Optional<IOException> loss = read(first, out);
        while (loss.isPresent()) {
            IOException lost = loss.get();
            Validator version = validator.orElseThrow(
                    () -> new Unresumable(lost, "the server sent no strong ETag or Last-Modified"));
            out.idle();
            try (Exchange next = reconnection.after(lost, Duration.ZERO, () -> openRest(version))) {
                position = startOf(next, version)
                        .orElseThrow(() -> new Unresumable(lost, "the resource has changed, or the range is wrong"));
                loss = next.status() == 416 ? Optional.empty() : read(next, out);
            }
        }
    }

    /// Delivers what is new in `exchange`, closes it, and tells why it fell short, if it did.
    private Optional<IOException> read(Exchange exchange, Output<Bytes> out) throws Exception {
        endUnknown = false;
        try (exchange) {
            exchange.readBody(out::idle, piece -> deliver(piece, out));
        } catch (IOException loss) {
            return Optional.of(loss);
        }
        endUnknown = exchange.status() == 206 && total.isEmpty();
        return endUnknown || position < total.orElse(delivered)
                ? Optional.of(new EOFException(exchange.name() + " failed: the body ended early, at byte " + position))
                : Optional.empty();
    }

    private void deliver(Bytes piece, Output<Bytes> out) {
        int repeated = (int) Math.min(delivered - position, piece.size());
        position += piece.size();
        if (position > furthest) {
            furthest = position;
            reconnection.progressed();
        }
        if (position > delivered) {
            delivered = position;
            out.write(piece.slice(repeated, piece.size()));
        }
    }

    private Exchange openRest(Validator version) throws Exception {
        HttpRequest rest = HttpRequest.newBuilder(request, (_, _) -> true)
                .setHeader("Range", "bytes=" + delivered + "-")
                .setHeader("If-Range", version.value())
                .build();
        return sender.open(rest, status -> status == 200 || status == 206 || status == 416);
    }

    /// Where the body of `exchange` starts, if it continues `version`. Some servers ignore Range, and some
    /// If-Range.
    private OptionalLong startOf(Exchange exchange, Validator version) {
        boolean whole = exchange.status() == 200;
        if (!exchange.header(version.header()).map(version.value()::equals).orElse(!whole)) {
            return OptionalLong.empty();
        }
        if (whole) {
            return agreeOnTotal(exchange.length()) ? OptionalLong.of(0) : OptionalLong.empty();
        }
        if (exchange.status() == 416
                && endUnknown
                && exchange.header("Content-Range").isEmpty()) {
            return OptionalLong.of(delivered); // a server that does not know the total can only refuse what lies beyond
        }
        Matcher range = CONTENT_RANGE.matcher(exchange.header("Content-Range").orElse(""));
        if (!range.matches() || !agreeOnTotal(number(range.group(2)))) {
            return OptionalLong.empty();
        }
        // A 416 is right if the connection dropped after the last byte.
        return (exchange.status() == 416 ? total : number(range.group(1)))
                .stream()
                        .filter(start -> exchange.status() == 416 ? start == delivered : start <= delivered)
                        .findFirst();
    }

    private boolean agreeOnTotal(OptionalLong stated) {
        total = total.isPresent() ? total : stated;
        return stated.isEmpty() || (stated.equals(total) && stated.getAsLong() >= delivered);
    }

    private static OptionalLong number(@Nullable String digits) {
        return digits == null ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(digits));
    }

    /// A date is weak if the resource could have changed again within its second, and may not stand in for a weak
    /// ETag.
    private static Optional<Validator> validatorOf(Exchange exchange) {
        String header = exchange.header("ETag").isPresent() ? "ETag" : "Last-Modified";
        return exchange.header(header)
                .filter(value -> !value.startsWith("W/") && Sender.isAscii(value))
                .filter(value -> !exchange.header("Date").equals(Optional.of(value)))
                .map(value -> new Validator(header, value));
    }
}
