package dev.runnel.kafka;

import dev.runnel.Stream;
import dev.runnel.Tasks;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingFunction;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/// One run of a producer. A fork sends, and the consumer's thread waits for the acknowledgements in the same order.
final class Production<K, V> {
    private static final int UNACKNOWLEDGED = 4096;

    /// How long the records that came before another stage's failure get to arrive.
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);

    /// How long the client's own thread gets to end.
    private static final Duration TO_END = Duration.ofSeconds(2);

    private record Sent<A>(A element, String topic, Future<?> acknowledgement) {}

    private final Client client;
    private final Producer<K, V> producer;

    /// Once a send is known to have failed, no later record may take its place in a partition.
    private final AtomicReference<@Nullable KafkaException> firstFailure = new AtomicReference<>();

    Production(ProducerSettings<K, V> settings, Scope scope) throws Exception {
        this.client = settings.client;
        this.producer = settings.open();
        scope.onExit(exit -> {
            boolean failedElsewhere = exit instanceof Exit.Failure && firstFailure.get() == null;
            close(failedElsewhere ? AFTER_FAILURE : Duration.ZERO);
        });
    }

    /// The client waits for its thread whatever the timeout, and that may be waiting for a silent server. An
    /// interrupt ends the wait; the thread, a daemon, then ends with its request.
    private void close(Duration grace) throws InterruptedException, ExecutionException {
        FutureTask<Boolean> closing = new FutureTask<>(() -> producer.close(grace), true);
        Thread closer = Thread.startVirtualThread(closing);
        if (Tasks.joinUninterruptibly(closer, grace.plus(TO_END))) {
            closing.get();
        } else {
            closer.interrupt();
            Tasks.joinUninterruptibly(closer);
        }
    }

    <A> Stream<A> acknowledged(Stream<A> elements, ThrowingFunction<? super A, ProducerRecord<K, V>> toRecord) {
        return elements.map(
                        element -> send(element, Require.notNull(toRecord.apply(element), "the result of toRecord")))
                .buffer(UNACKNOWLEDGED)
                .map(this::await);
    }

    private <A> Sent<A> send(A element, ProducerRecord<K, V> record) {
        KafkaException earlier = firstFailure.get();
        if (earlier != null) {
            throw earlier;
        }
        String topic = record.topic();
        return new Sent<>(element, topic, producer.send(record, (_, cause) -> {
            if (cause != null) {
                firstFailure.compareAndSet(null, failure(topic, cause));
            }
        }));
    }

    private <A> A await(Sent<A> sent) throws InterruptedException {
        try {
            sent.acknowledgement.get();
            return sent.element;
        } catch (ExecutionException e) {
            throw failure(sent.topic, Client.causeOf(e));
        }
    }

    private KafkaException failure(String topic, Throwable cause) {
        return client.failure("send a record of topic " + topic, cause);
    }
}
