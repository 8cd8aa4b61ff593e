package dev.runnel.io.jdbc;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.Callable;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/// A borrowed connection with auto-commit off, and the one statement that runs on it. Its scope rolls back
/// whatever [#commit] has not committed.
///
/// A call that waits for the server must be out of an interrupt's reach. So it is an [Errand], unless the run's own
/// thread is known to be deaf to interrupts in it. That thread does not go on before the call is over, so the
/// connection is used by one thread at a time, apart from the calls that JDBC has for other threads: cancel and abort.
final class Transaction {
    /// A cancel request that overtakes its statement does nothing, so it is repeated.
    private static final Duration BETWEEN_CANCELS = Duration.ofMillis(100);

    /// How long a run that is being abandoned waits for the server, before it gives up the connection.
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final Connection connection;
    private final PreparedStatement statement;
    private final @Nullable PostgresDriver postgres;
    private final boolean plainSocket;
    private @Nullable Lookout lookout;
    private boolean madeReadOnly;
    private boolean aborted;

    private Transaction(Connection connection, PreparedStatement statement) {
        this.connection = connection;
        this.statement = statement;
        this.postgres = PostgresDriver.of(connection);
        this.plainSocket = postgres != null && postgres.hasPlainSocket();
    }

    static Transaction open(DataSource dataSource, String sql, Scope scope) throws Exception {
        Connection connection = scope.own(dataSource.getConnection());
        boolean autoCommit = connection.getAutoCommit();
        Transaction transaction = new Transaction(
                connection, connection.prepareStatement(sql, ResultSet.TYPE_FORWARD_ONLY, ResultSet.CONCUR_READ_ONLY));
        scope.onExit(_ -> transaction.finish(autoCommit));
        if (autoCommit) {
            connection.setAutoCommit(false);
        } else {
            // A pool may leave a transaction open, such as the one that set the schema. A rollback would undo that.
            transaction.commit();
        }
        return transaction;
    }

    PreparedStatement statement() {
        return statement;
    }

    /// Makes the transaction read-only, if the driver can. With auto-commit off, that costs PostgreSQL's no round
    /// trip: it starts with `BEGIN READ ONLY`.
    void refuseWrites() {
        try {
            if (!connection.isReadOnly()) {
                connection.setReadOnly(true);
                madeReadOnly = true;
            }
        } catch (SQLException _) {
            // SQLite's driver refuses on an open connection. What is written is then still rolled back.
        }
    }

    /// Makes a call of the statement, and cancels it on the server if this thread is interrupted meanwhile.
    <T> T cancellable(Callable<T> call) throws Exception {
        throwIfCancelled();
        return callsInPlace() ? inPlace(call) : asErrand(call);
    }

    /// An errand adds a tenth to the time of a fetch on a platform thread, and next to nothing on a virtual one.
    private boolean callsInPlace() {
        return plainSocket && !Thread.currentThread().isVirtual();
    }

    private <T> T asErrand(Callable<T> call) throws Exception {
        Errand<T> errand = new Errand<>(call);
        try {
            errand.await();
        } catch (InterruptedException e) {
            Scope.uninterruptible(() -> cancel(errand));
            throw e;
        } finally {
            errand.join();
        }
        return errand.result();
    }

    private <T> T inPlace(Callable<T> call) throws Exception {
        if (lookout == null) {
            lookout = new Lookout(this::cancel);
        }
        try {
            return lookout.watch(call);
        } finally {
            throwIfInterrupted();
        }
    }

    /// Replaces the outcome of the call, which is as a rule the failure that cancelling it has caused.
    private static void throwIfInterrupted() throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
    }

    /// Once it has begun, nothing stops it.
    void commit() throws Exception {
        throwIfCancelled();
        if (callsInPlace()) {
            connection.commit();
        } else {
            Errand.of(connection::commit).result();
        }
    }

    /// Ends `call`, which is one of the statement's. Returns false if that took aborting the connection.
    boolean cancel(Underway call) throws Exception {
        return awaitOrAbort(call, this::cancelStatement);
    }

    /// Asks the server to stop what the statement is doing, if anything.
    private void cancelStatement() {
        try {
            if (postgres == null) {
                statement.cancel();
            } else {
                postgres.cancel();
            }
        } catch (SQLException | ReflectiveOperationException _) {
            // The driver cannot cancel, or the connection is gone. Whoever waits for the call will abort it.
        }
    }

    private void finish(boolean autoCommit) throws Exception {
        if (lookout != null) {
            lookout.close();
        }
        if (aborted) {
            return;
        }
        Errand<?> ending = Errand.of(() -> end(autoCommit));
        try {
            if (awaitOrAbort(ending, () -> {})) {
                ending.result();
            }
        } finally {
            ending.join();
        }
    }

    private void end(boolean autoCommit) throws Exception {
        try (AutoCloseable _ = () -> restore(autoCommit)) {
            statement.close();
        }
    }

    /// A connection that cannot be restored is aborted, so that nobody borrows it with this transaction still open.
    private void restore(boolean autoCommit) throws Exception {
        try {
            // Turning auto-commit on commits, so it must never follow a rollback that failed.
            connection.rollback();
            if (madeReadOnly) {
                connection.setReadOnly(false);
            }
            connection.setAutoCommit(autoCommit);
        } catch (SQLException e) {
            try (AutoCloseable _ = this::abort) {
                throw e;
            }
        }
    }

    private void abort() throws SQLException {
        connection.abort(Runnable::run);
    }

    /// Waits for `call`, with a `nudge` at intervals. Returns false if it has aborted the connection instead.
    private boolean awaitOrAbort(Underway call, ThrowingRunnable nudge) throws Exception {
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); ) {
            nudge.run();
            if (call.endsWithin(BETWEEN_CANCELS)) {
                return true;
            }
        }
        aborted = true;
        abort();
        return false;
    }

    private static void throwIfCancelled() throws InterruptedException {
        Clock.sleep(Duration.ZERO);
    }
}
