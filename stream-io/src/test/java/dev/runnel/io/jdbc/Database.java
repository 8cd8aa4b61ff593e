package dev.runnel.io.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.servers.Postgres;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/// A pool of one connection that repairs nothing, and a second connection to watch it from. After each test the first
/// must be back, usable, outside any transaction, writable and in auto-commit mode.
@Timeout(60)
abstract class Database {
    static final String SLEEPERS = " from pg_stat_activity where wait_event = 'PgSleep'";

    final AtomicInteger borrowed = new AtomicInteger();
    final List<Thread> committers = new CopyOnWriteArrayList<>();
    Connection connection;
    Jdbc db;

    /// Whether the driver passes for one that the library does not know.
    boolean disguised;

    /// The name of a method of the connection that throws.
    String refused = "";

    private Connection observer;
    private String backend;

    @BeforeEach
    void connect() throws Exception {
        observer = Postgres.dataSource(Postgres.url()).getConnection();
        open("");
        execute("drop table if exists item; create table item (id int primary key, name text)");
        Connection lent = proxy(Connection.class, (_, method, arguments) -> switch (method.getName()) {
            case "close" -> borrowed.decrementAndGet();
            case "isWrapperFor" -> !disguised && forward(method, arguments).equals(true);
            case "commit" -> {
                committers.add(Thread.currentThread());
                yield forward(method, arguments);
            }
            default -> forward(method, arguments);
        });
        db = Jdbc.on(proxy(DataSource.class, (_, _, _) -> {
            borrowed.incrementAndGet();
            return lent;
        }));
    }

    @AfterEach
    void theConnectionIsAsItWas() throws Exception {
        if (observer == null) {
            return; // skipped
        }
        try (Connection _ = observer;
                Connection _ = connection) {
            assertThat(borrowed).hasValue(0);
            assertThat(committed("select state from pg_stat_activity where pid = " + backend))
                    .containsExactly("idle");
            assertThat(connection.getAutoCommit()).isTrue();
            assertThat(connection.isReadOnly()).isFalse();
            assertThat(column(connection, "show transaction_read_only")).containsExactly("off");
        }
    }

    /// Replaces the pool's connection with one that has `properties` in its URL.
    void reconnect(String properties) throws Exception {
        connection.close();
        open(properties);
    }

    private void open(String properties) throws Exception {
        connection = Postgres.dataSource(Postgres.url() + properties).getConnection();
        backend = column(connection, "select pg_backend_pid()").getFirst();
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = observer.createStatement()) {
            statement.execute(sql);
        }
    }

    List<String> committed(String sql) throws SQLException {
        return column(observer, sql);
    }

    List<Integer> ids() throws SQLException {
        return committed("select id from item order by id").stream()
                .map(Integer::valueOf)
                .toList();
    }

    /// The commit of item 0 then sleeps for half a second.
    void slowDownCommits() throws SQLException {
        execute("""
            create or replace function slowly() returns trigger language plpgsql
              as 'begin perform pg_sleep(0.5); return null; end';
            create constraint trigger at_commit after insert on item initially deferred
              for each row when (new.id = 0) execute function slowly()""");
    }

    /// Whether any connection's statement is in `pg_sleep`.
    boolean serverSleeps() throws SQLException {
        return !committed("select pid" + SLEEPERS).isEmpty();
    }

    void awaitSleepOnServer() throws Exception {
        waitUntil(this::serverSleeps);
    }

    static void waitUntil(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(2);
        }
    }

    private Object forward(Method method, Object[] arguments) throws Throwable {
        if (method.getName().equals(refused)) {
            throw new SQLException(refused + " is refused");
        }
        try {
            return method.invoke(connection, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    private static List<String> column(Connection on, String sql) throws SQLException {
        try (Statement statement = on.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    private static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(Proxy.newProxyInstance(Database.class.getClassLoader(), new Class<?>[] {type}, handler));
    }
}
