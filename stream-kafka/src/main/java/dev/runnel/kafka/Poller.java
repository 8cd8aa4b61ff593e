package dev.runnel.kafka;

import dev.runnel.Stream;
import dev.runnel.Tasks;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.WakeupException;
import org.jspecify.annotations.Nullable;

/// The thread that owns the consumer, which is not safe for any other and must never be interrupted.
///
/// It *connects*, then *polls* until the pipeline has ended, then *leaves*: it commits and closes. It polls whether or
/// not records are wanted, since that is what keeps it in the group; when none are, its partitions are paused. A
/// failure goes to the pipeline behind the records before it, and the poller stays on, paused, to commit those.
final class Poller<K, V> {
    /// The longest wait between two looks at the group and at what there is to commit.
    private static final Duration TICK = Duration.ofMillis(50);

    private static final int POLLS_AHEAD = 4;

    /// For what is only a courtesy: leaving the group, and committing after a failure.
    private static final Duration BRIEFLY = Duration.ofSeconds(2);

    private final ConsumerSettings<K, V> settings;
    private final Consumer<K, V> consumer;
    private final Membership membership;

    /// Bounded by `room`, so that the poller never waits on it.
    private final StreamQueue<List<Polled<K, V>>> polls = new StreamQueue<>(BufferStrategy.unbounded());

    private final Semaphore room = new Semaphore(POLLS_AHEAD);
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private final Thread thread = Thread.ofPlatform().name("runnel-kafka").unstarted(this::run);

    /// Read once the thread has ended.
    private @Nullable Throwable failureAtEnd;

    Poller(ConsumerSettings<K, V> settings) {
        this.settings = settings;
        this.consumer = settings.open();
        this.membership = new Membership(consumer, settings.times, ending, polls::fail);
    }

    void start() {
        thread.start();
    }

    Stream<Polled<K, V>> polls() {
        return Stream.fromQueue(polls).tap(_ -> room.release()).mapConcat(poll -> poll);
    }

    void endPolls() {
        polls.end();
    }

    /// Waits until the poller has left, and throws if it could not commit a pipeline that had succeeded.
    void finish(Ending how) {
        ending.complete(how);
        consumer.wakeup();
        Tasks.joinUninterruptibly(thread);
        if (failureAtEnd != null && how != Ending.ABANDONED) {
            throw settings.client.failure("commit the last offsets", failureAtEnd);
        }
    }

    private void run() {
        try (AutoCloseable _ = () -> consumer.close(CloseOptions.timeout(BRIEFLY))) {
            attempt(this::connect);
            while (!ending.isDone()) {
                attempt(this::poll);
            }
            commitLast();
        } catch (Throwable e) {
            failureAtEnd = e;
        }
    }

    private void attempt(ThrowingRunnable step) throws InterruptedException {
        try {
            step.run();
        } catch (WakeupException _) {
            // The pipeline has ended.
        } catch (Throwable e) {
            polls.fail(e instanceof Exception failure ? failure : new KafkaException(e));
            Thread.sleep(TICK);
        }
    }

    /// Left alone, the client would wait in silence for a broker or a topic that will never come.
    private void connect() throws InterruptedException {
        // First, so that the client asks for metadata once: a second request would wait for its back-off.
        consumer.subscribe(settings.topics, membership);
        Deadline deadline = Deadline.after(settings.times.brokerTimeout());
        for (String topic : settings.topics) {
            boolean answered = false;
            try {
                // News of a topic that has just been created takes a moment to reach every broker.
                while (consumer.partitionsFor(topic, deadline.left()).isEmpty()) {
                    answered = true;
                    Thread.sleep(TICK);
                    if (deadline.hasPassed()) {
                        throw new TimeoutException();
                    }
                }
            } catch (TimeoutException e) {
                throw new KafkaException(
                        answered
                                ? settings.client + " has no topic " + topic
                                : settings.client + " did not answer within " + settings.times.brokerTimeout(),
                        e);
            }
        }
    }

    private void poll() throws InterruptedException {
        membership.commitIfDue();
        if (polls.hasEnded()) {
            Thread.sleep(TICK);
        }
        if (polls.hasEnded() || !room.tryAcquire(TICK.toNanos(), TimeUnit.NANOSECONDS)) {
            membership.pollPaused(Duration.ZERO);
            return;
        }
        ConsumerRecords<K, V> records = consumer.poll(TICK);
        if (records.isEmpty()) {
            room.release();
            return;
        }
        polls.offer(records.partitions().stream()
                .map(partition -> new Polled<>(membership.assignment(partition), records.records(partition)))
                .toList());
    }

    private void commitLast() {
        Duration patience = settings.times.brokerTimeout();
        Deadline deadline = Deadline.after(
                ending.join() == Ending.ABANDONED && patience.compareTo(BRIEFLY) > 0 ? BRIEFLY : patience);
        try {
            for (boolean rebalancing = false; ; ) {
                try {
                    if (rebalancing) {
                        membership.pollPaused(TICK);
                    }
                    membership.commitAll(deadline);
                    return;
                } catch (RebalanceInProgressException | WakeupException e) {
                    rebalancing = true;
                    if (deadline.hasPassed()) {
                        throw e;
                    }
                }
            }
        } finally {
            membership.forgetAll();
        }
    }
}
