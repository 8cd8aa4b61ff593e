package dev.runnel.io.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.servers.Postgres;
import java.io.IOException;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class UpdateTest extends Database {
    private static final List<Integer> ALL = List.of(1, 2, 3, 4, 5);

    /// Saves to the table `moved`, on a connection of its own.
    private Sink<Integer, Long> save;

    @BeforeEach
    void fill() throws Exception {
        execute(
                "insert into item select generate_series(1, 5); drop table if exists moved; create table moved (id int)");
        save = Jdbc.on(Postgres.dataSource(Postgres.url()))
                .batch("insert into moved values (?)", Commit.AT_END, (insert, id) -> insert.setInt(1, id));
    }

    private <R> R moveInto(Sink<? super Integer, R> sink) throws SQLException {
        return db.withFetchSize(2).updateReturning("delete from item returning id", row -> row.getInt(1), sink);
    }

    private Sink<Integer, Long> saveAfter(ThrowingFunction<Stream<Integer>, Stream<Integer>> operators) {
        return Pipeline.<Integer, Integer>fromFunction(operators).into(save);
    }

    private List<Sink<Integer, Long>> savingSinks() {
        return List.of(
                save,
                saveAfter(ids -> ids.buffer(16)),
                saveAfter(ids -> ids.mapPar(4, id -> id)),
                saveAfter(ids -> ids.grouped(100).flatMap(Stream::fromIterable)));
    }

    @Test
    void anUpdateIsCommittedAndCounted() throws Exception {
        assertThat(db.update("delete from item where id > ?", 2)).isEqualTo(3);
        assertThat(ids()).containsExactly(1, 2);
    }

    @Test
    void anUpdateThatWouldDropRowsIsRolledBack() throws Exception {
        assertThatThrownBy(() -> db.update("delete from item returning id")).isInstanceOf(SQLException.class);
        assertThat(ids()).isEqualTo(ALL);
    }

    @ParameterizedTest
    @EnumSource
    void cancellingStopsTheServerAndRollsBack(Canceller canceller) throws Exception {
        String delete = "delete from item where pg_sleep(case id when 3 then 600 else 0 end) is not null";
        for (Stream<Long> call : List.of(
                Stream.fromCallable(() -> db.update(delete)),
                Stream.fromCallable(() -> db.updateReturning(delete + " returning id", _ -> 1, save)),
                Stream.fromCallable(
                        () -> db.updateReturning(delete + " returning id", _ -> 1, saveAfter(ids -> ids.buffer(1)))))) {
            canceller.cancel(call, Sink.drain(), this::awaitSleepOnServer);
            assertThat(ids()).isEqualTo(ALL);
        }
    }

    @Test
    void anInterruptDuringTheCommitLosesNeitherItNorItsResult() throws Exception {
        slowDownCommits();
        var update = new FutureTask<>(() -> List.of(db.update("insert into item values (0)"), Thread.interrupted()));
        Thread caller = Thread.startVirtualThread(update);
        awaitSleepOnServer();
        caller.interrupt();

        assertThat(update.get()).isEqualTo(List.of(1L, true));
        assertThat(ids()).contains(0);
    }

    @Test
    void rowsAreMoved() throws Exception {
        for (Sink<Integer, Long> sink : savingSinks()) {
            assertThat(moveInto(sink)).isEqualTo(5);
            assertThat(ids()).isEmpty();
            execute("insert into item table moved; truncate moved");
            assertThat(ids()).isEqualTo(ALL);
        }
    }

    @Test
    void aSinkThatReadsJustTheRowsThatThereAreIsEnough() throws Exception {
        assertThat(moveInto(Sink.take(5))).isEqualTo(ALL);
        assertThat(moveInto(Sink.head())).isEmpty();
        assertThat(db.updateReturning("insert into item values (?) returning id", row -> row.getInt(1), Sink.head(), 9))
                .contains(9);
        assertThat(ids()).containsExactly(9);
    }

    @Test
    void aSinkMayEndWithNull() throws Exception {
        List<Integer> seen = new ArrayList<>();
        assertThat(moveInto(Sink.<Integer>forEach(seen::add))).isNull();
        assertThat(seen).isEqualTo(ALL);
        assertThat(ids()).isEmpty();
    }

    @Test
    void lockedRowsStaySoUntilTheSinkHasEnded() throws Exception {
        String free = "select id from item order by id for update skip locked";
        List<String> freeAtTheEnd = db.updateReturning(
                "select from item where id < 5 for update", _ -> 1, Sink.count().map(_ -> committed(free)));
        assertThat(freeAtTheEnd).containsExactly("5");
        assertThat(committed(free)).hasSize(5);
    }

    @Test
    void aSinkThatFailsAfterTheLastRowLosesNone() throws Exception {
        execute("alter table moved add check (id < 5)");
        for (Sink<Integer, Long> sink : savingSinks()) {
            assertThatThrownBy(() -> moveInto(sink)).isInstanceOf(BatchUpdateException.class);
            assertThat(ids()).isEqualTo(ALL);
        }
    }

    @Test
    void aSinkWhoseCommitFailsLosesNoRows() throws Exception {
        execute("insert into moved values (5); alter table moved add unique (id) deferrable initially deferred");
        assertThatThrownBy(() -> moveInto(save)).hasMessageContaining("duplicate key");
        assertThat(ids()).isEqualTo(ALL);
    }

    @Test
    void aSinkWhoseReleaseFailsLosesNoRows() throws Exception {
        for (Exception failure : List.of(new IOException(), new IllegalStateException())) {
            Sink<Integer, Long> failing = Sink.unwrapScoped(scope -> {
                scope.onExit(_ -> {
                    throw failure;
                });
                return Sink.count();
            });
            assertThatThrownBy(() -> moveInto(failing))
                    .matches(thrown -> failure.equals(thrown instanceof StreamException ? thrown.getCause() : thrown));
            assertThat(ids()).isEqualTo(ALL);
        }
    }

    @Test
    void aCommitThatFailsLeavesTheRowsInBothPlaces() throws Exception {
        refused = "commit";
        assertThatThrownBy(() -> moveInto(save)).hasMessage("commit is refused");
        assertThat(ids()).isEqualTo(ALL);
        assertThat(committed("table moved")).hasSize(5);
    }

    @Test
    void aSinkThatEndsEarlyLosesNoRows() throws Exception {
        for (Sink<Integer, ?> sink : List.<Sink<Integer, ?>>of(
                Sink.succeed(0),
                Sink.head(),
                Sink.take(4),
                Sink.collectAllWhile(id -> id < 5),
                Sink.<Integer>collectAllWhile(id -> id < 5).mapInput(id -> id),
                saveAfter(ids -> ids.take(3)),
                saveAfter(ids -> ids.takeWhile(id -> id < 5)),
                Pipeline.<Integer, Integer>fromFunction(ids -> ids.buffer(16)).into(Sink.take(3)))) {
            assertThatThrownBy(() -> moveInto(sink))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("ended before the rows did");
            assertThat(ids()).isEqualTo(ALL);
        }
    }

    @Test
    void aSinkThatHidesAFailureOfTheRowsLosesNone() throws Exception {
        assertThatThrownBy(() -> db.updateReturning(
                        "delete from item returning id",
                        row -> 6 / (3 - row.getInt(1)),
                        saveAfter(ids -> ids.catchAll(_ -> Stream.empty()))))
                .hasMessageContaining("ended before the rows did");
        assertThat(ids()).isEqualTo(ALL);
    }

    @ParameterizedTest
    @EnumSource
    void cancellingWhileTheSinkHoldsTheRowsLosesNone(Canceller canceller) throws Exception {
        CountDownLatch holding = new CountDownLatch(1);
        Sink<Integer, Long> stalling =
                saveAfter(ids -> ids.concat(Stream.<Integer>never().onStart(holding::countDown)));
        canceller.cancel(Stream.fromCallable(() -> moveInto(stalling)), Sink.drain(), holding::await);
        assertThat(ids()).isEqualTo(ALL);
    }

    @Test
    void aSinkThatHidesItsOwnFailureAfterTheLastRowLosesNone() throws Exception {
        Sink<Integer, Long> hiding = saveAfter(rows -> rows.grouped(100)
                .<Integer>flatMap(_ -> Stream.fail(new IllegalStateException()))
                .catchAll(_ -> Stream.empty()));

        assertThatThrownBy(() -> moveInto(hiding)).hasMessageContaining("a failure that it handled");
        assertThat(ids()).isEqualTo(ALL);
    }

    @Test
    void aGracefulStopLetsAMoveFinish() throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch stopped = new CountDownLatch(1);
        Sink<Integer, Long> waiting = saveAfter(ids -> ids.stoppable().tap(_ -> {
            started.countDown();
            stopped.await();
        }));
        try (Running<Long> run = Stream.fromCallable(() -> moveInto(waiting))
                .merge(Stream.<Long>never().ensuring(stopped::countDown))
                .fork(Sink.sum(rows -> rows))) {
            started.await();
            assertThat(run.stop(Duration.ofSeconds(30))).isEqualTo(new Exit.Success<>(5L));
        }
        assertThat(ids()).isEmpty();
    }

    @Test
    void badInputIsNamed() throws Exception {
        assertThatThrownBy(() -> db.update(null)).hasMessage("sql must not be null");
        assertThatThrownBy(() -> moveInto(null)).hasMessage("sink must not be null");
        assertThatThrownBy(() -> db.updateReturning("", null, save)).hasMessage("mapper must not be null");
        assertThatThrownBy(() ->
                        db.updateReturning("delete from item returning name", row -> row.getString(1), Sink.count()))
                .hasMessage("the mapper of updateReturning returned null");
        assertThatThrownBy(() -> db.updateReturning("delete from item", _ -> 1, save))
                .isInstanceOf(SQLException.class);
        assertThat(ids()).isEqualTo(ALL);
    }
}
