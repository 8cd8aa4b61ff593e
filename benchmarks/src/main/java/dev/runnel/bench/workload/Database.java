package dev.runnel.bench.workload;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.jdbc.Commit;
import dev.runnel.io.jdbc.Jdbc;
import dev.runnel.servers.Postgres;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;

/// Reads and writes rows of a PostgreSQL on loopback, beside a JDBC loop with the same fetch and batch size. Each call
/// opens a connection, and there are enough rows for that not to count.
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 4, time = 1)
public abstract class Database extends Workload {
    /// Tells a fork of the server that its parent has started.
    private static final String URL_PROPERTY = "runnel.bench.postgres";

    private static final int ROWS_AT_A_TIME = 1000;

    private String url = "";

    Database() {
        super(1 / 1.1);
    }

    public static class Query extends Database {
        private static final String SELECT = "select id, name, price from item";

        private record Item(int id, String name, long price) {
            static Item of(ResultSet row) throws SQLException {
                return new Item(row.getInt(1), row.getString(2), row.getLong(3));
            }

            long weight() {
                return id + name.length() + price;
            }
        }

        @Override
        public int elements() {
            return size * 50;
        }

        @Override
        String schema() {
            return "drop table if exists item; create table item as select n id, 'item ' || n as name, n * 7::bigint price"
                    + " from generate_series(1, " + elements() + ") n";
        }

        @Benchmark
        public long runnel() {
            return Jdbc.on(dataSource()).query(SELECT, Item::of).run(Sink.sum(Item::weight));
        }

        @Benchmark
        public long baseline() throws SQLException {
            try (Connection connection = dataSource().getConnection();
                    PreparedStatement select = connection.prepareStatement(SELECT)) {
                connection.setAutoCommit(false);
                select.setFetchSize(ROWS_AT_A_TIME);
                long sum = 0;
                try (ResultSet rows = select.executeQuery()) {
                    while (rows.next()) {
                        sum += Item.of(rows).weight();
                    }
                }
                connection.commit();
                return sum;
            }
        }
    }

    public abstract static class Batch extends Database {
        private static final String INSERT = "insert into copied values (?, ?)";

        private final Commit commit;

        Batch(Commit commit) {
            this.commit = commit;
        }

        @Override
        public int elements() {
            return size * 5;
        }

        @Override
        String schema() {
            return "create unlogged table if not exists copied (id int, name text)";
        }

        @Benchmark
        public long runnel() throws SQLException {
            Postgres.execute(dataSource(), "truncate copied");
            return Stream.range(0, elements()).run(Jdbc.on(dataSource()).batch(INSERT, commit, Batch::bind));
        }

        @Benchmark
        public long baseline() throws SQLException {
            Postgres.execute(dataSource(), "truncate copied");
            try (Connection connection = dataSource().getConnection();
                    PreparedStatement insert = connection.prepareStatement(INSERT)) {
                connection.setAutoCommit(false);
                long written = 0;
                for (int id = 0; id < elements(); id++) {
                    bind(insert, id);
                    insert.addBatch();
                    if ((id + 1) % ROWS_AT_A_TIME == 0) {
                        written += insert.executeBatch().length;
                        if (commit == Commit.EACH_BATCH) {
                            connection.commit();
                        }
                    }
                }
                written += insert.executeBatch().length;
                connection.commit();
                return written;
            }
        }

        private static void bind(PreparedStatement insert, int id) throws SQLException {
            insert.setInt(1, id);
            insert.setString(2, "item " + id);
        }
    }

    public static class BatchAtEnd extends Batch {
        public BatchAtEnd() {
            super(Commit.AT_END);
        }
    }

    public static class BatchEach extends Batch {
        public BatchEach() {
            super(Commit.EACH_BATCH);
        }
    }

    public static class QueryVirtual extends Query implements OnVirtualThread {}

    public static class BatchAtEndVirtual extends BatchAtEnd implements OnVirtualThread {}

    public static class BatchEachVirtual extends BatchEach implements OnVirtualThread {}

    /// Runnel and the loop are both called on a virtual thread. These are rows of their own, since a row shows only
    /// the fastest of a library's methods.
    interface OnVirtualThread {}

    abstract String schema();

    DataSource dataSource() {
        return Postgres.dataSource(url);
    }

    @Override
    public boolean needsServer() {
        return true;
    }

    @Override
    public void configure(ChainedOptionsBuilder settings) {
        String executor = this instanceof OnVirtualThread ? "VIRTUAL" : "PLATFORM";
        settings.jvmArgsAppend("-D" + URL_PROPERTY + "=" + url, "-Djmh.executor=" + executor);
    }

    @Override
    protected void prepare() throws IOException {
        url = System.getProperty(URL_PROPERTY, "");
        if (url.isEmpty()) {
            url = Postgres.url();
            try {
                Postgres.execute(dataSource(), schema());
            } catch (SQLException e) {
                throw new IOException(e);
            }
        }
    }
}
