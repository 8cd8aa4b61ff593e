package dev.runnel.io.jdbc;

import dev.runnel.Stream;
import dev.runnel.runtime.Page;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/// Walks a result set a fetch at a time. Only the step to the first row of a fetch waits for the server, so only that
/// step pays for being cancellable.
final class Cursor {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(1);

    private final Transaction transaction;
    private final int fetchSize;

    /// Set during any other step, in case the driver goes to the server there after all.
    private final AtomicBoolean stepping = new AtomicBoolean();

    private @Nullable ResultSet results;

    /// How many rows of the current fetch have been emitted.
    private int emitted;

    private boolean exhausted;

    private Cursor(Transaction transaction, int fetchSize) {
        this.transaction = transaction;
        this.fetchSize = fetchSize;
    }

    /// Executes the statement, and emits its result set once on each row.
    static Stream<ResultSet> rows(Transaction transaction, int fetchSize) {
        Cursor cursor = new Cursor(transaction, fetchSize);
        return Stream.unwrapScoped(scope -> {
            transaction.statement().setFetchSize(fetchSize);
            scope.onCancel(cursor::cancelStep);
            return Stream.paginate(cursor, Cursor::fetch)
                    .flatMap(rows -> Stream.repeatUntilNull(() -> cursor.nextFetched(rows)));
        });
    }

    /// Ends a step that waits for the server, before the interrupt that follows can close the socket under it.
    private void cancelStep() throws Exception {
        if (stepping.get()) {
            transaction.cancel(this::stepEndsWithin);
        }
    }

    private Page<ResultSet, Cursor> fetch() throws Exception {
        emitted = 0;
        return exhausted ? Page.last(List.of()) : transaction.cancellable(this::stepToNextFetch);
    }

    private Page<ResultSet, Cursor> stepToNextFetch() throws SQLException {
        if (results == null) {
            results = transaction.statement().executeQuery();
        }
        return results.next() ? Page.of(List.of(results), this) : Page.last(List.of());
    }

    private @Nullable ResultSet nextFetched(ResultSet rows) throws SQLException {
        if (emitted == fetchSize) {
            return null;
        }
        exhausted = emitted++ > 0 && !step(rows);
        return exhausted ? null : rows;
    }

    private boolean step(ResultSet rows) throws SQLException {
        stepping.setRelease(true);
        try {
            return rows.next();
        } finally {
            stepping.setRelease(false);
        }
    }

    private boolean stepEndsWithin(Duration limit) {
        for (long start = System.nanoTime(); stepping.get() && System.nanoTime() - start < limit.toNanos(); ) {
            LockSupport.parkNanos(BETWEEN_LOOKS.toNanos());
        }
        return !stepping.get();
    }
}
