package dev.runnel.io;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.runtime.spi.Scheduler;
import java.io.EOFException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.ProtocolException;
import java.net.http.HttpClient;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/// One request and its response, as blocking calls that time out.
///
/// The client's threads and the timer only add signals to a queue, and one reader takes them: `Head`, any `Data`, and
/// the end, unless a failure or closing cuts that short. Demand bounds the queue. There is at most one alarm, which is
/// not moved for each piece: when it rings, the reader works out how long it has really waited.
///
/// Closing may come from any thread, and races with the subscription. Each writes its own field and then reads the
/// other's, so at least one of them cancels.
final class Exchange implements AutoCloseable {
    /// In the client's buffers, which have 16 KB.
    private static final int READ_AHEAD = 32;

    private static final int LARGEST_BATCH = 8;

    private sealed interface Signal {}

    private record Head(HttpResponse.ResponseInfo info) implements Signal {}

    private record Data(List<ByteBuffer> buffers) implements Signal {}

    private record Failed(Throwable cause) implements Signal {}

    private enum Mark implements Signal {
        END,
        ALARM,
        CLOSED
    }

    private final String name;
    private final Duration idleTimeout;
    private final boolean wantsBody;
    private final Scheduler clock = Clock.scheduler();
    private final BlockingQueue<Signal> signals = new LinkedBlockingQueue<>();
    private final Upload upload;
    private final CompletableFuture<?> sending;

    private volatile Flow.@Nullable Subscription subscription;
    private volatile @Nullable Runnable cancelAlarm;
    private volatile HttpResponse.@Nullable ResponseInfo head;
    private volatile boolean closed;
    private long received;

    /// Starts to send `request`, which messages call `name`.
    Exchange(HttpClient client, HttpRequest request, String name, Duration idleTimeout) {
        this.name = name;
        this.idleTimeout = idleTimeout;
        this.wantsBody = !request.method().equals("HEAD");
        this.upload = new Upload(clock, this::fail);
        this.sending = client.sendAsync(upload.watch(request), info -> {
            signals.add(new Head(info));
            return new BodyReader();
        });
        var _ = sending.exceptionally(failure -> {
            fail(failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure);
            return null;
        });
    }

    void awaitHead() throws Exception {
        head = ((Head) await()).info();
    }

    String name() {
        return name;
    }

    int status() {
        return Objects.requireNonNull(head).statusCode();
    }

    HttpHeaders headers() {
        return Objects.requireNonNull(head).headers();
    }

    Optional<String> header(String header) {
        return headers().firstValue(header);
    }

    /// The size of the body, if the server has stated it.
    OptionalLong length() {
        return !wantsBody || status() == 204 || status() == 304
                ? OptionalLong.of(0)
                : header("Content-Length").stream()
                        .filter(length -> length.matches("[0-9]{1,18}"))
                        .mapToLong(Long::parseLong)
                        .findFirst();
    }

    /// Gives the body to `reader` piece by piece, and runs `beforeWaiting` whenever nothing has arrived.
    void readBody(Runnable beforeWaiting, ThrowingConsumer<Bytes> reader) throws Exception {
        for (Bytes piece = read(beforeWaiting); piece != null; piece = read(beforeWaiting)) {
            if (!piece.isEmpty()) {
                reader.accept(piece);
            }
        }
    }

    /// As much of the body as comes within `patience`, up to `limit` bytes.
    Bytes readStart(int limit, Duration patience) throws Exception {
        ByteBuffer start = ByteBuffer.allocate(limit);
        Runnable cancel = clock.schedule(patience.toNanos(), () -> signals.add(Mark.END));
        try {
            for (Bytes piece; start.hasRemaining() && (piece = read(() -> {})) != null; ) {
                start.put(piece.array, piece.offset, Math.min(piece.size(), start.remaining()));
            }
        } catch (IOException _) {
            // The status is the news; a broken body only shortens what is shown of it.
        } finally {
            cancel.run();
        }
        return Bytes.of(start.array(), 0, start.position());
    }

    @Override
    public void close() {
        closed = true;
        signals.clear();
        signals.add(Mark.CLOSED);
        Optional.ofNullable(cancelAlarm).ifPresent(Runnable::run);
        Optional.ofNullable(subscription).ifPresent(Flow.Subscription::cancel);
        // Once a body has started, this could close a connection that is back in the pool and serves somebody else.
        if (head == null || sending.isCompletedExceptionally()) {
            // The client leaves a connection open after malformed headers. Only an incomplete future can cancel.
            sending.newIncompleteFuture().cancel(true);
        }
        upload.close();
    }

    /// Null at the end.
    private @Nullable Bytes read(Runnable beforeWaiting) throws Exception {
        if (signals.isEmpty()) {
            beforeWaiting.run();
        }
        if (!(await() instanceof Data first)) {
            if (received < length().orElse(0)) {
                throw cutOff(); // over HTTP/2 the client does not check this
            }
            return null;
        }
        List<ByteBuffer> buffers = new ArrayList<>(first.buffers());
        int taken = 1;
        for (; taken < LARGEST_BATCH && signals.peek() instanceof Data more && signals.remove(more); taken++) {
            buffers.addAll(more.buffers());
        }
        Objects.requireNonNull(subscription).request(taken);
        ByteBuffer piece = ByteBuffer.allocate(
                buffers.stream().mapToInt(ByteBuffer::remaining).sum());
        buffers.forEach(piece::put);
        received += piece.capacity();
        return new Bytes(piece.array(), 0, piece.capacity());
    }

    /// The next `Head`, `Data` or end.
    private Signal await() throws Exception {
        long limit = TimeUnit.NANOSECONDS.convert(idleTimeout);
        long start = clock.nanoTime();
        for (long left = limit; left > 0; ) {
            if (cancelAlarm == null) {
                cancelAlarm = clock.schedule(left, () -> signals.add(Mark.ALARM));
            }
            Signal signal = closed ? Mark.CLOSED : signals.take();
            if (signal == Mark.CLOSED) {
                throw new IllegalStateException(
                        "the body of " + name + " can be read only while its response is being handled");
            }
            if (signal instanceof Failed(Throwable cause)) {
                upload.throwIfFailed();
                throw explain(cause);
            }
            if (signal != Mark.ALARM) {
                return signal;
            }
            cancelAlarm = null;
            left = limit - Math.min(clock.nanoTime() - start, upload.quietNanos());
        }
        throw new HttpTimeoutException(
                name + " timed out: nothing moved for " + idleTimeout + "; raise the limit with Http.withIdleTimeout");
    }

    private void fail(Throwable cause) {
        signals.add(new Failed(cause));
    }

    /// The client's exceptions often have no message, and never name the request. Their types are kept where a
    /// caller may act on them.
    private IOException explain(Throwable cause) {
        String failed = name + " failed: " + Objects.requireNonNullElseGet(cause.getMessage(), cause::toString);
        IOException explained = switch (cause) {
            case HttpConnectTimeoutException _ -> new HttpConnectTimeoutException(failed);
            case HttpTimeoutException _ -> new HttpTimeoutException(failed);
            case ConnectException _ ->
                new ConnectException(name + " failed: " + (isUnknownHost(cause) ? "unknown host" : "cannot connect"));
            case SSLHandshakeException _ -> new SSLHandshakeException(failed);
            case ProtocolException _ -> new ProtocolException(failed);
            default -> head == null ? new IOException(failed) : cutOff();
        };
        explained.initCause(cause);
        return explained;
    }

    private static boolean isUnknownHost(@Nullable Throwable cause) {
        return cause != null && (cause instanceof UnresolvedAddressException || isUnknownHost(cause.getCause()));
    }

    private EOFException cutOff() {
        String of = length().isPresent() ? " of " + length().getAsLong() : "";
        return new EOFException(name + " failed: the body was cut off after " + received + of + " bytes");
    }

    private final class BodyReader implements HttpResponse.BodySubscriber<BodyReader> {
        /// At once: after a cancelled body the client would wait for it forever, and could never be closed.
        @Override
        public CompletionStage<BodyReader> getBody() {
            return CompletableFuture.completedStage(this);
        }

        @Override
        public void onSubscribe(Flow.Subscription body) {
            subscription = body;
            if (closed) {
                body.cancel();
            } else {
                body.request(READ_AHEAD);
            }
        }

        @Override
        public void onNext(List<ByteBuffer> buffers) {
            signals.add(new Data(buffers));
        }

        @Override
        public void onError(Throwable cause) {
            fail(cause);
        }

        @Override
        public void onComplete() {
            signals.add(Mark.END);
        }
    }
}
