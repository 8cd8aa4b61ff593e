package dev.runnel.io.jdbc;

import static java.util.Objects.requireNonNull;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.function.ThrowingFunction;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/// Queries and batches on a database. It is immutable, and any number of threads may share it.
///
/// Each run borrows one connection and has a transaction of its own on it. However the run ends, that transaction is
/// over and the connection is given back with the settings that it came with. Cancelling a run cancels its statement on
/// the server.
public final class Jdbc {
    private static final int DEFAULT_SIZE = 1000;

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
        return new Jdbc(requireNonNull(dataSource, "dataSource must not be null"), DEFAULT_SIZE, DEFAULT_SIZE);
    }

    /// A copy whose queries fetch `rows` rows at a time, and so hold that many. The default is 1,000.
    public Jdbc withFetchSize(int rows) {
        return new Jdbc(dataSource, positive(rows, "rows"), batchSize);
    }

    /// A copy whose sinks send at most `elements` elements at a time. The default is 1,000.
    public Jdbc withBatchSize(int elements) {
        return new Jdbc(dataSource, fetchSize, positive(elements, "elements"));
    }

    /// The rows of one statement, read through a cursor as they are wanted. `parameters` are bound to its `?` marks
    /// with `setObject`, and may be null. `mapper` reads the current row; it must not move or keep the result set.
    ///
    /// The transaction is committed when the rows end or the consumer has had enough, and otherwise rolled back.
    public <A> Stream<A> query(
            String sql, ThrowingFunction<? super ResultSet, ? extends A> mapper, @Nullable Object... parameters) {
        requireNonNull(sql, "sql must not be null");
        requireNonNull(mapper, "mapper must not be null");
        @Nullable
        Object[] values =
                requireNonNull(parameters, "parameters must not be null").clone();
        return Stream.unwrapScoped(scope -> {
            Transaction transaction = Transaction.open(dataSource, sql, scope);
            PreparedStatement statement = transaction.statement();
            statement.setFetchSize(fetchSize);
            for (int index = 0; index < values.length; index++) {
                statement.setObject(index + 1, values[index]);
            }
            Cursor cursor = new Cursor(transaction, fetchSize);
            scope.onCancel(cursor::cancelStep);
            return cursor.rows().map(row -> requireNonNull(mapper.apply(row), "the mapper of query returned null"));
        });
    }

    /// Executes `sql` for each element, in batches, and ends with the number of elements once all are committed.
    public <A> Sink<A, Long> batch(String sql, Commit commit, Binder<? super A> binder) {
        requireNonNull(sql, "sql must not be null");
        requireNonNull(commit, "commit must not be null");
        requireNonNull(binder, "binder must not be null");
        return Sink.unwrapScoped(scope -> {
            Transaction transaction = Transaction.open(dataSource, sql, scope);
            return Sink.of(() -> new Batches<A>(transaction, batchSize, commit, binder));
        });
    }

    private static int positive(int value, String name) {
        Require.that(value > 0, name, "be positive", value);
        return value;
    }
}
