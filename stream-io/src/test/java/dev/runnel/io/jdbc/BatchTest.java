package dev.runnel.io.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import java.sql.BatchUpdateException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchTest extends Database {
    private Sink<Integer, Long> insert(Commit commit) {
        return db.withBatchSize(3).batch("insert into item values (?)", commit, (insert, id) -> insert.setInt(1, id));
    }

    /// What is left of 0 to 4 when the run goes wrong after them.
    private static List<Integer> survivors(Commit commit) {
        return commit == Commit.AT_END ? List.of() : List.of(0, 1, 2);
    }

    @ParameterizedTest
    @EnumSource
    void everyElementIsWritten(Commit commit) throws Exception {
        for (int count : List.of(0, 1, 3, 7)) {
            execute("delete from item");
            assertThat(Stream.range(0, count).run(insert(commit))).isEqualTo(count);
            assertThat(ids()).isEqualTo(Stream.range(0, count).runCollect());
        }
    }

    @ParameterizedTest
    @EnumSource
    void aTappedSinkCommitsWhenAConsumerOnAnotherThreadHasHadEnough(Commit commit) throws Exception {
        Chunk<Integer> taken = Stream.range(0, 5000)
                .tapSink(insert(commit))
                .buffer(16)
                .take(100)
                .runCollect();

        assertThat(ids()).containsAll(taken).hasSizeBetween(100, 200);
    }

    @ParameterizedTest
    @EnumSource
    void aFailureUpstreamRollsBack(Commit commit) throws Exception {
        RuntimeException failure = new RuntimeException();
        assertThatThrownBy(() -> Stream.range(0, 5).concat(Stream.fail(failure)).run(insert(commit)))
                .isSameAs(failure);
        assertThat(ids()).isEqualTo(survivors(commit));
    }

    @ParameterizedTest
    @EnumSource
    void aRefusedRowRollsBack(Commit commit) throws Exception {
        assertThatThrownBy(() -> Stream.of(0, 1, 2, 3, 4, 0).run(insert(commit)))
                .hasCauseInstanceOf(BatchUpdateException.class);
        assertThat(ids()).isEqualTo(survivors(commit));
    }

    @ParameterizedTest
    @EnumSource
    void cancellingStopsABatchOnTheServerAndRollsBack(Canceller canceller) throws Exception {
        for (Commit commit : Commit.values()) {
            Sink<Integer, Long> stalling = db.withBatchSize(3)
                    .batch("insert into item select ? from pg_sleep(?)", commit, (insert, id) -> {
                        insert.setInt(1, id);
                        insert.setInt(2, id == 4 ? 600 : 0);
                    });
            canceller.cancel(Stream.range(0, 9), stalling, this::awaitSleepOnServer);
            assertThat(ids()).isEqualTo(survivors(commit));
        }
    }

    @Test
    void anInterruptIsNoticedInABatchThatFollowsALongPause() throws Exception {
        Sink<Integer, Long> sleeping = db.withBatchSize(1)
                .batch("insert into item select 1 from pg_sleep(?)", Commit.AT_END, (insert, seconds) -> {
                    Thread.sleep(seconds == 0 ? 0 : 250);
                    insert.setInt(1, seconds);
                });
        Canceller.PLATFORM_THREAD.cancel(Stream.of(0, 600), sleeping, this::awaitSleepOnServer);
        assertThat(ids()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void cancellingWhileUpstreamWaitsRollsBack(Canceller canceller) throws Exception {
        CountDownLatch waiting = new CountDownLatch(1);
        Stream<Integer> input =
                Stream.range(0, 5).concat(Stream.<Integer>never().onStart(waiting::countDown));
        canceller.cancel(input, insert(Commit.AT_END), waiting::await);
        assertThat(ids()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aCommitIsNeverInterrupted(Canceller canceller) throws Exception {
        slowDownCommits();
        canceller.cancel(
                Stream.range(0, 3).concat(Stream.never()), insert(Commit.EACH_BATCH), this::awaitSleepOnServer);
        assertThat(ids()).containsExactly(0, 1, 2);
    }

    @Test
    void aCommitIsNotInterruptedOnASocketThatAnInterruptWouldClose() throws Exception {
        reconnect("&socketFactory=" + ChannelSockets.class.getName());
        aCommitIsNeverInterrupted(Canceller.PLATFORM_THREAD);
    }

    @Test
    void aPlatformThreadNeedsNoOtherToCommit() {
        Stream.of(1).run(insert(Commit.EACH_BATCH));
        assertThat(committers).containsExactly(Thread.currentThread());
    }

    @Test
    void aShortBatchIsCommittedWhenUpstreamWaits() throws Exception {
        try (Running<Long> run = Stream.of(7).concat(Stream.never()).fork(insert(Commit.EACH_BATCH))) {
            waitUntil(() -> !ids().isEmpty());
            assertThat(run.stop(Duration.ofSeconds(30))).isEqualTo(new Exit.Success<>(1L));
        }
    }

    @Test
    void aBinderThatAddsToTheBatchItselfWritesNothingTwice() throws Exception {
        Sink<Integer, Long> eager =
                db.batch("insert into item values (?) on conflict do nothing", Commit.EACH_BATCH, (insert, id) -> {
                    insert.setInt(1, id);
                    insert.addBatch();
                });

        assertThatThrownBy(() -> Stream.of(1, 2).run(eager)).hasMessageContaining("addBatch");
        assertThat(ids()).isEmpty();
    }

    @Test
    void aParameterIsNotInheritedFromTheElementBefore() throws Exception {
        Sink<Integer, Long> forgetful = db.batch("insert into item values (?, ?)", Commit.AT_END, (insert, id) -> {
            insert.setInt(1, id);
            if (id == 0) {
                insert.setString(2, "first");
            }
        });
        assertThatThrownBy(() -> Stream.of(0, 1).run(forgetful)).hasMessageContaining("parameter 2");
        assertThat(ids()).isEmpty();
    }
}
