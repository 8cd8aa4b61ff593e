package dev.runnel.io;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamException;
import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/// A stream as the body of a request. Each subscriber gets a run of its own, on a fork.
///
/// [Stream#toPublisher] would not do: a request must await that run and its releases, and a cancelled subscription
/// tells nobody when it is over.
record StreamBody(Stream<Bytes> bytes, long contentLength) implements HttpRequest.BodyPublisher {
    @Override
    public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
        feed(subscriber);
    }

    /// Subscribes, and returns what can await the run.
    Feed feed(Flow.Subscriber<? super ByteBuffer> subscriber) {
        Feed feed = new Feed(bytes, subscriber);
        subscriber.onSubscribe(feed);
        feed.start(subscriber);
        return feed;
    }

    /// The run starts once `onSubscribe` has returned, and its ending is signalled after it has released
    /// everything, unless it was cancelled first.
    static final class Feed implements Flow.Subscription, AutoCloseable {
        private final CountDownLatch subscribed = new CountDownLatch(1);
        private final Semaphore demand = new Semaphore(0);
        private final Running<?> run;
        private final CompletableFuture<?> outcome;
        private volatile boolean cancelled;

        private Feed(Stream<Bytes> bytes, Flow.Subscriber<? super ByteBuffer> subscriber) {
            run = bytes.onStart(subscribed::await)
                    .filter(piece -> !piece.isEmpty())
                    .<@Nullable Void>fork(Sink.forEach(piece -> {
                        demand.acquire();
                        subscriber.onNext(piece.asByteBuffer());
                    }));
            outcome = run.toFuture();
        }

        private void start(Flow.Subscriber<?> subscriber) {
            var _ = outcome.whenComplete((_, failure) -> {
                if (failure == null) {
                    subscriber.onComplete();
                } else if (!cancelled) {
                    subscriber.onError(failure);
                }
            });
            subscribed.countDown();
        }

        @Override
        public void request(long count) {
            demand.release((int) Math.min(count, Integer.MAX_VALUE - demand.availablePermits()));
        }

        @Override
        public void cancel() {
            cancelled = true;
            outcome.cancel(false);
        }

        /// Cancels the run and waits for it. A failure that the subscriber was not told of, as of a release, is
        /// thrown.
        @Override
        public void close() {
            cancel();
            if (run.cancel() instanceof Exit.Failure<?> failed && outcome.isCancelled()) {
                throw new StreamException(failed.cause());
            }
        }
    }
}
