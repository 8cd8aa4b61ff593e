package dev.runnel.io.jdbc;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import javax.sql.DataSource;

/// A borrowed connection with auto-commit off, and the one statement that runs on it.
///
/// Every call that waits for the server is an [Errand], and the run's thread does not go on before it is over. So the
/// connection is used by one thread at a time, apart from the calls that JDBC has for other threads: cancel and abort.
final class Transaction {
    /// A cancel request that overtakes its statement does nothing, so it is repeated.
    private static final Duration BETWEEN_CANCELS = Duration.ofMillis(100);

    /// How long a run that is being abandoned waits for the server, before it gives up the connection.
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Connection connection;
    private final PreparedStatement statement;
    private boolean commitOnSuccess;
    private boolean aborted;

    private Transaction(Connection connection, PreparedStatement statement) {
        this.connection = connection;
        this.statement = statement;
    }

    static Transaction open(DataSource dataSource, String sql, Scope scope) throws Exception {
        Connection connection = scope.own(dataSource.getConnection());
        boolean autoCommit = connection.getAutoCommit();
        Transaction transaction = new Transaction(
                connection, connection.prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY));
        scope.onExit(exit -> transaction.finish(exit, autoCommit));
        connection.setAutoCommit(false);
        return transaction;
    }

    PreparedStatement statement() {
        return statement;
    }

    /// Has the scope commit if it closes with a success. Otherwise it rolls back whatever [#commit] has not
    /// committed.
    void commitOnSuccess() {
        commitOnSuccess = true;
    }

    /// Makes a call of the statement, and cancels it on the server if this thread is interrupted meanwhile.
    <T> T cancellable(Callable<T> call) throws Exception {
        throwIfCancelled();
        Errand<T> errand = new Errand<>(call);
        try {
            errand.await();
        } catch (InterruptedException e) {
            Scope.uninterruptible(() -> awaitOrAbort(errand, this::cancelStatement));
            throw e;
        }
        return errand.result();
    }

    /// Once it has begun, nothing stops it.
    void commit() throws Exception {
        throwIfCancelled();
        Errand.of(connection::commit).result();
    }

    /// Asks the server to stop what the statement is doing, if anything. Any thread may call it.
    void cancelStatement() {
        try {
            if (!PostgresCancel.send(connection)) {
                statement.cancel();
            }
        } catch (SQLException | ReflectiveOperationException _) {
            // The driver cannot cancel, or the connection is gone. Whoever waits for the call will abort it.
        }
    }

    private void finish(Exit<?> exit, boolean autoCommit) throws Exception {
        if (aborted) {
            return;
        }
        boolean commits = commitOnSuccess && exit instanceof Exit.Success;
        Errand<?> ending = Errand.of(() -> end(commits, autoCommit));
        if (commits || awaitOrAbort(ending, () -> {})) {
            ending.result();
        }
    }

    private void end(boolean commits, boolean autoCommit) throws Exception {
        // Turning auto-commit on commits, so it must never follow a rollback that failed.
        try (AutoCloseable _ = () -> {
            connection.rollback();
            connection.setAutoCommit(autoCommit);
        }) {
            statement.close();
            if (commits) {
                connection.commit();
            }
        }
    }

    /// Waits until `errand` is over, with a `nudge` at intervals. Returns false if that took aborting the
    /// connection.
    private boolean awaitOrAbort(Errand<?> errand, ThrowingRunnable nudge) throws Exception {
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); ) {
            nudge.run();
            if (errand.endsWithin(BETWEEN_CANCELS)) {
                return true;
            }
        }
        aborted = true;
        try {
            connection.abort(Runnable::run);
        } finally {
            errand.join();
        }
        return false;
    }

    private static void throwIfCancelled() throws InterruptedException {
        Clock.sleep(Duration.ZERO);
    }
}
