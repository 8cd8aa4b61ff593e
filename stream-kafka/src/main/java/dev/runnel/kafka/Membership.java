package dev.runnel.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.StaleMemberEpochException;
import org.apache.kafka.common.errors.UnknownMemberIdException;
import org.apache.kafka.common.errors.WakeupException;

/// The partitions that this member owns, and the commits of their offsets. Only the [Poller]'s thread uses it: the
/// client calls back from within `poll`.
final class Membership implements ConsumerRebalanceListener {
    /// How often a handover looks whether the pipeline has caught up.
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(2);

    private final Consumer<?, ?> consumer;
    private final ConsumerSettings.Times times;
    private final Future<Ending> ending;
    private final java.util.function.Consumer<Exception> onFailure;
    private final Map<TopicPartition, Assignment> owned = new HashMap<>();
    private Deadline nextCommit;
    private boolean committing;
    private boolean paused;

    Membership(
            Consumer<?, ?> consumer,
            ConsumerSettings.Times times,
            Future<Ending> ending,
            java.util.function.Consumer<Exception> onFailure) {
        this.consumer = consumer;
        this.times = times;
        this.ending = ending;
        this.onFailure = onFailure;
        this.nextCommit = Deadline.after(times.commitInterval());
    }

    Assignment assignment(TopicPartition partition) {
        return Objects.requireNonNull(owned.get(partition));
    }

    /// Takes part in the group, and gets no record.
    void pollPaused(Duration timeout) {
        paused = true;
        consumer.pause(consumer.assignment());
        try {
            if (!consumer.poll(timeout).isEmpty()) {
                throw new IllegalStateException("the client returned records of a paused partition");
            }
        } finally {
            paused = false;
            consumer.resume(consumer.assignment());
        }
    }

    /// One commit is under way at a time, so that none can overtake another.
    void commitIfDue() {
        if (committing || !nextCommit.hasPassed()) {
            return;
        }
        nextCommit = Deadline.after(times.commitInterval());
        List<Assignment> due =
                owned.values().stream().filter(Assignment::hasNews).toList();
        Map<TopicPartition, OffsetAndMetadata> positions = positions(due);
        if (positions.isEmpty()) {
            return;
        }
        committing = true;
        consumer.commitAsync(positions, (_, failure) -> {
            committing = false;
            if (failure == null) {
                due.forEach(it -> it.committed(
                        Objects.requireNonNull(positions.get(it.partition)).offset()));
            } else if (!isPassing(failure)) {
                onFailure.accept(failure);
            }
        });
    }

    void commitAll(Deadline deadline) {
        commit(owned.values(), deadline);
    }

    /// Closing revokes every partition once more.
    void forgetAll() {
        owned.clear();
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        partitions.forEach(partition -> owned.computeIfAbsent(partition, Assignment::new));
        if (paused) {
            consumer.pause(partitions);
        }
    }

    /// The next owner starts only once this returns, so what is committed here is not repeated.
    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        List<Assignment> leaving = revoke(partitions);
        awaitHandled(leaving);
        try {
            commit(leaving, Deadline.after(times.brokerTimeout()));
        } catch (RuntimeException e) {
            if (!isPassing(e)) {
                throw e;
            }
        }
    }

    /// They may have another owner already, so nothing is committed.
    @Override
    public void onPartitionsLost(Collection<TopicPartition> partitions) {
        revoke(partitions);
    }

    private List<Assignment> revoke(Collection<TopicPartition> partitions) {
        List<Assignment> leaving =
                partitions.stream().map(owned::remove).filter(Objects::nonNull).toList();
        leaving.forEach(Assignment::revoke);
        return leaving;
    }

    private void awaitHandled(List<Assignment> leaving) {
        Deadline deadline = Deadline.after(times.handoverTimeout());
        try {
            while (!leaving.stream().allMatch(Assignment::isSettled) && !deadline.hasPassed() && !ending.isDone()) {
                Thread.sleep(BETWEEN_LOOKS);
            }
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    private void commit(Collection<Assignment> assignments, Deadline deadline) {
        Map<TopicPartition, OffsetAndMetadata> positions = positions(assignments);
        if (positions.isEmpty()) {
            return;
        }
        try {
            consumer.commitSync(positions, deadline.left());
        } catch (WakeupException _) {
            // There is only ever one wake-up, and it was meant for a poll.
            commit(assignments, deadline);
        }
    }

    private Map<TopicPartition, OffsetAndMetadata> positions(Collection<Assignment> assignments) {
        Map<TopicPartition, OffsetAndMetadata> positions = new HashMap<>();
        for (Assignment assignment : assignments) {
            long position = assignment.position(ending.isDone() ? ending.resultNow() : null);
            if (position != Assignment.NONE) {
                positions.put(assignment.partition, new OffsetAndMetadata(position));
            }
        }
        return positions;
    }

    /// Whether a commit failed because a broker is away or the group is changing. That only repeats some records.
    private static boolean isPassing(Exception failure) {
        return failure instanceof RetriableException
                || failure instanceof RebalanceInProgressException
                || failure instanceof CommitFailedException
                || failure instanceof StaleMemberEpochException
                || failure instanceof UnknownMemberIdException;
    }
}
