package dev.runnel.io;

import dev.runnel.Stream;
import dev.runnel.runtime.StreamContext;
import dev.runnel.runtime.spi.Scheduler;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Watches the body of one request, so that its exchange can tell a server that has stalled from an upload that is
/// moving or waits for its own source. The client asks for one buffer at a time, and may ask for the whole body again.
///
/// It is *open*, then *closed*. The lock guards that and `feeds`, so no stream starts after closing has awaited them.
final class Upload implements AutoCloseable {
    private final Scheduler clock;
    private final Consumer<Throwable> onFailure;
    private final List<StreamBody.Feed> feeds = new ArrayList<>();

    /// The requester's, since the client subscribes on a thread of its own.
    private final Executor context = StreamContext.capture();

    private boolean closed;

    private volatile @Nullable Watcher latest;
    private volatile @Nullable Throwable failure;

    Upload(Scheduler clock, Consumer<Throwable> onFailure) {
        this.clock = clock;
        this.onFailure = onFailure;
    }

    /// `request`, with its body watched.
    HttpRequest watch(HttpRequest request) {
        return request.bodyPublisher()
                .map(body -> HttpRequest.newBuilder(request, (_, _) -> true)
                        .method(request.method(), new Watched(body))
                        .build())
                .orElse(request);
    }

    /// How long the body has been waiting for the server.
    long quietNanos() {
        Watcher watcher = latest;
        if (watcher == null) {
            return Long.MAX_VALUE;
        }
        return watcher.asked && !watcher.over ? 0 : clock.nanoTime() - watcher.movedAt;
    }

    /// Throws what the body's source failed with, as it is.
    void throwIfFailed() throws Exception {
        if (failure instanceof Error error) {
            throw error;
        }
        if (failure instanceof Exception exception) {
            throw exception;
        }
    }

    @Override
    public void close() {
        List<StreamBody.Feed> started;
        synchronized (this) {
            closed = true;
            started = List.copyOf(feeds);
            feeds.clear();
        }
        started.forEach(StreamBody.Feed::close);
    }

    private synchronized void feed(StreamBody body, Watcher watcher) {
        if (closed) {
            new StreamBody(Stream.fail(new IOException("the request is over")), -1).subscribe(watcher);
        } else {
            context.execute(() -> feeds.add(body.feed(watcher)));
        }
    }

    private final class Watched implements HttpRequest.BodyPublisher {
        private final HttpRequest.BodyPublisher body;

        Watched(HttpRequest.BodyPublisher body) {
            this.body = body;
        }

        @Override
        public long contentLength() {
            return body.contentLength();
        }

        @Override
        public void subscribe(Flow.Subscriber<? super ByteBuffer> client) {
            Watcher watcher = new Watcher(client);
            latest = watcher;
            if (body instanceof StreamBody stream) {
                feed(stream, watcher);
            } else {
                body.subscribe(watcher);
            }
        }
    }

    private final class Watcher implements Flow.Subscriber<ByteBuffer> {
        private final Flow.Subscriber<? super ByteBuffer> client;
        volatile long movedAt = clock.nanoTime();
        volatile boolean asked;
        volatile boolean over;

        Watcher(Flow.Subscriber<? super ByteBuffer> client) {
            this.client = client;
        }

        @Override
        public void onSubscribe(Flow.Subscription source) {
            client.onSubscribe(new Flow.Subscription() {
                @Override
                public void request(long count) {
                    movedAt = clock.nanoTime();
                    asked = true;
                    source.request(count);
                }

                @Override
                public void cancel() {
                    over = true;
                    source.cancel();
                }
            });
        }

        @Override
        public void onNext(ByteBuffer buffer) {
            movedAt = clock.nanoTime();
            asked = false;
            client.onNext(buffer);
        }

        @Override
        public void onError(Throwable cause) {
            failure = cause;
            onFailure.accept(cause);
            client.onError(cause);
        }

        @Override
        public void onComplete() {
            movedAt = clock.nanoTime();
            over = true;
            client.onComplete();
        }
    }
}
