package dev.runnel.io.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.servers.Host;
import dev.runnel.servers.Postgres;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.util.PSQLException;

class QueryTest extends Database {
    /// Row `?` takes ten minutes.
    private static final String STALLING =
            "select n, pg_sleep(case when n = ? then 600 else 0 end) from generate_series(1, 100) n";

    private static Stream<Integer> numbers(Jdbc db, int count) {
        return db.query("select generate_series(0, ? - 1)", row -> row.getInt(1), count);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 1000})
    void fetchBordersAreInvisible(int fetchSize) {
        for (int count = 0; count <= 7; count++) {
            assertThat(numbers(db.withFetchSize(fetchSize), count).runCollect())
                    .isEqualTo(Stream.range(0, count).runCollect());
        }
    }

    @Test
    void parametersStayValues() {
        String text = "'); drop table item; -- ? é";
        assertThat(db.query("select ?::text, ?::int is null", row -> row.getString(1) + row.getBoolean(2), text, null)
                        .runCollect())
                .containsExactly(text + true);
    }

    @Test
    void theMapperRunsOnDemandOnTheCallersThread() {
        List<Thread> calls = new ArrayList<>();
        Stream<Boolean> rows = db.withFetchSize(2).query(STALLING, _ -> calls.add(Thread.currentThread()), 5);
        rows.take(4).runDrain();
        assertThat(calls).hasSize(4).containsOnly(Thread.currentThread());
    }

    @Test
    void itCanBePulled() {
        assertThat(Stream.range(0, 5)
                        .zipWith(numbers(db.withFetchSize(2), 100), Integer::sum)
                        .runCollect())
                .containsExactly(0, 2, 4, 6, 8);
    }

    @Test
    void tenMillionRowsPassInASmallHeap() throws Exception {
        Process child = Host.java(TenMillion.class, List.of("-Xmx64m"), Postgres.url())
                .redirectErrorStream(true)
                .start();
        try {
            assertThat(child.inputReader().readAllLines()).containsExactly("50000005000000");
        } finally {
            child.destroyForcibly().waitFor();
        }
    }

    static final class TenMillion {
        static void main(String[] url) {
            IO.println(Jdbc.on(Postgres.dataSource(url[0]))
                    .query("select generate_series(1, 10000000)", row -> row.getLong(1))
                    .run(Sink.sum(n -> n)));
        }
    }

    @Test
    void aFailureOnTheServerFollowsTheFetchesBeforeIt() {
        List<Integer> seen = new ArrayList<>();
        assertThatThrownBy(() -> db.withFetchSize(2)
                        .query("select 12 / (3 - n) from generate_series(1, 5) n", row -> row.getInt(1))
                        .throwing(SQLException.class)
                        .runForEach(seen::add))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("division by zero");
        assertThat(seen).containsExactly(6, 12);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "&readOnlyMode=always"})
    void aStatementThatWritesIsRefused(String properties) throws Exception {
        reconnect(properties);
        execute("insert into item values (1)");
        for (String sql : List.of("delete from item returning id", "delete from item", "table item for update")) {
            assertThatThrownBy(db.query(sql, _ -> 1).throwing(SQLException.class)::runDrain)
                    .isInstanceOf(PSQLException.class)
                    .hasMessageContaining("read-only transaction")
                    .hasStackTraceContaining("use Jdbc.update or Jdbc.updateReturning");
        }
        assertThat(ids()).containsExactly(1);
    }

    @Test
    void aDriverThatRefusesOrIgnoresReadOnlyLosesNoRows() throws Exception {
        execute("insert into item values (1), (2)");
        Stream<Integer> deleted = db.query("delete from item returning id", row -> row.getInt(1));
        refused = "setReadOnly";
        assertThat(deleted.runCollect()).containsExactly(1, 2);
        refused = "";
        reconnect("&readOnlyMode=ignore");
        assertThat(deleted.runHead()).contains(1);
        assertThat(ids()).containsExactly(1, 2);
    }

    @Test
    void otherSettingsThanTheDefaultsStayAsWell() throws Exception {
        connection.setAutoCommit(false);
        connection.setReadOnly(true);
        assertThat(numbers(db, 2).runCount()).isEqualTo(2);
        assertThat(connection.getAutoCommit()).isFalse();
        assertThat(connection.isReadOnly()).isTrue();
        connection.setReadOnly(false);
        connection.setAutoCommit(true);
    }

    @Test
    void whatAPoolHasSetInAnOpenTransactionStays() throws Exception {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setDataSource(Postgres.dataSource(Postgres.url()));
            pool.setMaximumPoolSize(1);
            pool.setAutoCommit(false);
            pool.setConnectionInitSql("set search_path = chosen");
            Stream<String> settings = Jdbc.on(pool)
                    .query(
                            "select current_setting('search_path'), current_setting('transaction_read_only')",
                            row -> row.getString(1) + " " + row.getString(2));
            assertThat(settings.concat(settings).runCollect()).containsExactly("chosen on", "chosen on");
        }
    }

    @Test
    void aConnectionThatCannotBeRestoredIsNotLentAgain() throws Exception {
        refused = "rollback";
        assertThatThrownBy(numbers(db, 1)::runDrain).hasMessageContaining("rollback is refused");
        assertThat(connection.isClosed()).isTrue();
        reconnect("");
    }

    @ParameterizedTest
    @EnumSource
    void cancellingStopsTheServerInTheFirstFetchOrALaterOne(Canceller canceller) throws Exception {
        for (int row : List.of(1, 25)) {
            canceller.cancel(db.withFetchSize(10).query(STALLING, _ -> 1, row), Sink.drain(), this::awaitSleepOnServer);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCancellationThatRacesWithTheStartIsNotLost(Canceller canceller) throws Exception {
        for (int round = 0; round < 5; round++) {
            canceller.cancel(db.query(STALLING, _ -> 1, 1), Sink.drain(), () -> {
                while (borrowed.get() == 0) {
                    Thread.yield();
                }
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void cancellingReachesADriverThatIsNotKnown(Canceller canceller) throws Exception {
        disguised = true;
        canceller.cancel(db.query(STALLING, _ -> 1, 1), Sink.drain(), this::awaitSleepOnServer);
    }

    @ParameterizedTest
    @EnumSource
    void cancellingSparesASocketThatAnInterruptWouldClose(Canceller canceller) throws Exception {
        reconnect("&socketFactory=" + ChannelSockets.class.getName());
        canceller.cancel(db.query(STALLING, _ -> 1, 1), Sink.drain(), this::awaitSleepOnServer);
    }

    @Test
    void cancellingReachesAFetchThatComesUnexpectedly() throws Exception {
        Stream<Integer> rows = db.withFetchSize(10)
                .query(
                        STALLING,
                        row -> {
                            row.setFetchSize(3);
                            return 1;
                        },
                        15);
        // The server's answer races with the interrupt.
        for (int round = 0; round < 50; round++) {
            Canceller.FORK.cancel(rows, Sink.drain(), this::awaitSleepOnServer);
        }
    }

    @Test
    void anInterruptBetweenRowsSparesTheConnection() throws Exception {
        FutureTask<Long> run = new FutureTask<>(
                numbers(db, 5000).tap(_ -> Thread.currentThread().interrupt())::runCount);
        Thread.startVirtualThread(run);
        assertThatThrownBy(run::get).hasCauseInstanceOf(StreamInterruptedException.class);
        assertThat(connection.isClosed()).isFalse();
    }

    @Test
    void aTimeoutGivesAPooledConnectionBack() throws Exception {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setDataSource(Postgres.dataSource(Postgres.url()));
            pool.setMaximumPoolSize(1);
            Jdbc pooled = Jdbc.on(pool).withFetchSize(10);
            Stream<Integer> backend = pooled.query("select pg_backend_pid()", row -> row.getInt(1));
            List<Integer> before = backend.runCollect();
            assertThatThrownBy(pooled.query(STALLING, _ -> 1, 25).timeout(Duration.ofMillis(200))::runDrain)
                    .hasCauseInstanceOf(TimeoutException.class);
            assertThat(backend.runCollect()).isEqualTo(before);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"PLATFORM_THREAD", "VIRTUAL_THREAD"})
    void aStatementThatIgnoresCancellingLosesItsConnection(Canceller canceller) throws Exception {
        execute("""
            create or replace function stubborn() returns int language plpgsql as $$ begin
              loop begin perform pg_sleep(600); exception when query_canceled then null; end; end loop;
            end $$""");
        try {
            canceller.cancel(
                    Jdbc.on(Postgres.dataSource(Postgres.url())).query("select stubborn()", _ -> 1),
                    Sink.drain(),
                    this::awaitSleepOnServer);
        } finally {
            execute("select pg_terminate_backend(pid)" + SLEEPERS);
            waitUntil(() -> !serverSleeps());
        }
    }

    @Test
    void aGracefulStopEndsAStoppableQuery() throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        try (Running<Long> run = numbers(db, Integer.MAX_VALUE)
                .stoppable()
                .tap(_ -> started.countDown())
                .fork(Sink.count())) {
            started.await();
            assertThat(run.stop(Duration.ofSeconds(30))).isInstanceOf(Exit.Success.class);
        }
    }

    @Test
    void badInputIsNamed() {
        assertThatThrownBy(() -> db.withFetchSize(0)).hasMessage("rows must be positive, but is 0");
        assertThatThrownBy(() -> db.withBatchSize(-1)).hasMessage("elements must be positive, but is -1");
        assertThatThrownBy(() -> db.query(null, _ -> 1)).hasMessage("sql must not be null");
        assertThatThrownBy(db.query("select null", row -> row.getString(1))::runDrain)
                .hasMessage("the mapper of query returned null");
        assertThatThrownBy(db.query("select 1", _ -> 1, "one too many")::runDrain)
                .hasCauseInstanceOf(SQLException.class);
        assertThatThrownBy(db.query("select * from absent", _ -> 1)::runDrain).hasMessageContaining("absent");
    }
}
