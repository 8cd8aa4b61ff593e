package dev.runnel.io.jdbc;

import static java.util.Objects.requireNonNull;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingFunction;
import java.sql.ResultSet;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/// Queries, updates and batches on a database. It is immutable, and any number of threads may share it.
///
/// Each run borrows one connection and has a transaction of its own on it. However the run ends, that transaction is
/// over and the connection is given back with the settings that it came with. Cancelling a run cancels its statement on
/// the server.
public final class Jdbc {
    private static final int DEFAULT_SIZE = 1000;
    private static final String WRITE_IN_READ_ONLY_TRANSACTION = "25006";

    private final DataSource dataSource;
    private final int fetchSize;
    private final int batchSize;

    private Jdbc(DataSource dataSource, int fetchSize, int batchSize) {
        this.dataSource = dataSource;
        this.fetchSize = fetchSize;
        this.batchSize = batchSize;
    }

    /// Uses the connections of `dataSource`, which must not be part of somebody else's transaction.
    public static Jdbc on(DataSource dataSource) {
        return new Jdbc(Require.notNull(dataSource, "dataSource"), DEFAULT_SIZE, DEFAULT_SIZE);
    }

    /// A copy whose queries fetch `rows` rows at a time, and so hold that many. The default is 1,000.
    public Jdbc withFetchSize(int rows) {
        return new Jdbc(dataSource, Require.positive(rows, "rows"), batchSize);
    }

    /// A copy whose sinks send at most `elements` elements at a time. The default is 1,000.
    public Jdbc withBatchSize(int elements) {
        return new Jdbc(dataSource, fetchSize, Require.positive(elements, "elements"));
    }

    /// The rows of one statement, read through a cursor as they are wanted. `parameters` are bound to its `?` marks
    /// with `setObject`, and may be null. `mapper` reads the current row; it must not move or keep the result set.
    ///
    /// It only reads: its transaction is read-only, and is never committed. To write or to lock rows, use [#update]
    /// or [#updateReturning].
    public <A> Stream<A> query(
            String sql, ThrowingFunction<? super ResultSet, ? extends A> mapper, @Nullable Object... parameters) {
        ThrowingFunction<Scope, Transaction> opener = opener(sql, parameters);
        Require.notNull(mapper, "mapper");
        return Stream.unwrapScoped(scope -> {
            Transaction transaction = opener.apply(scope);
            transaction.refuseWrites();
            return Cursor.rows(transaction, fetchSize)
                    .tapError(Jdbc::explainRefusedWrite)
                    .map(row -> requireNonNull(mapper.apply(row), "the mapper of query returned null"));
        });
    }

    /// Executes a statement that returns no rows, commits it, and returns the number of rows that it changed.
    /// `parameters` are bound as in [#query]. It blocks, and is cancelled, as [Stream#run] is.
    public long update(String sql, @Nullable Object... parameters) throws SQLException {
        return committed(
                opener(sql, parameters),
                transaction -> transaction.cancellable(transaction.statement()::executeLargeUpdate));
    }

    /// Executes a statement that writes or locks, such as `delete … returning`, runs its rows into `sink`, and
    /// returns the sink's result. Rows are read as in [#query]. It blocks, and is cancelled, as [Stream#run] is.
    ///
    /// It commits only once `sink` has consumed every row, ended and released what it holds. Otherwise it rolls
    /// back and throws: an [IllegalStateException] if `sink` ended before the rows did.
    public <A, R extends @Nullable Object> R updateReturning(
            String sql,
            ThrowingFunction<? super ResultSet, ? extends A> mapper,
            Sink<? super A, R> sink,
            @Nullable Object... parameters)
            throws SQLException {
        ThrowingFunction<Scope, Transaction> opener = opener(sql, parameters);
        Require.notNull(mapper, "mapper");
        Require.notNull(sink, "sink");
        return committed(
                opener,
                transaction -> Delivery.<A, R>ofAll(
                        Cursor.rows(transaction, fetchSize)
                                .map(row -> requireNonNull(
                                        mapper.apply(row), "the mapper of updateReturning returned null")),
                        sink));
    }

    /// Executes `sql` for each element, in batches, and ends with the number of elements once all are committed.
    public <A> Sink<A, Long> batch(String sql, Commit commit, Binder<? super A> binder) {
        ThrowingFunction<Scope, Transaction> opener = opener(sql);
        Require.notNull(commit, "commit");
        Require.notNull(binder, "binder");
        return Sink.unwrapScoped(scope -> {
            Transaction transaction = opener.apply(scope);
            return Sink.of(() -> new Batches<A>(transaction, batchSize, commit, binder));
        });
    }

    private ThrowingFunction<Scope, Transaction> opener(String sql, @Nullable Object... parameters) {
        Require.notNull(sql, "sql");
        @Nullable Object[] values = Require.notNull(parameters, "parameters").clone();
        return scope -> {
            Transaction transaction = Transaction.open(dataSource, sql, scope);
            for (int index = 0; index < values.length; index++) {
                transaction.statement().setObject(index + 1, values[index]);
            }
            return transaction;
        };
    }

    private static <R extends @Nullable Object> R committed(
            ThrowingFunction<Scope, Transaction> opener, ThrowingFunction<Transaction, R> work) throws SQLException {
        return Stream.scoped(opener)
                .map(transaction -> {
                    Exit.Success<R> done = new Exit.Success<>(work.apply(transaction));
                    transaction.commit();
                    return done;
                })
                .throwing(SQLException.class)
                .runHead() // unlike a run to the end, it keeps the result if an interrupt came during the commit
                .orElseThrow()
                .value();
    }

    /// The failure stays the driver's own, so the advice goes along as a suppressed one.
    private static void explainRefusedWrite(Exception failure) {
        if (failure instanceof SQLException refusal && WRITE_IN_READ_ONLY_TRANSACTION.equals(refusal.getSQLState())) {
            refusal.addSuppressed(new IllegalArgumentException(
                    "Jdbc.query only reads; to write or to lock rows, use Jdbc.update or Jdbc.updateReturning"));
        }
    }
}
