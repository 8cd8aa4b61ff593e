package dev.runnel.io.jdbc;

import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/// PostgreSQL's own way to cancel. Its driver ignores `Statement.cancel` while a cursor fetches, and refuses
/// `PGConnection.cancelQuery` once the socket is closed, although the server is still at work. This is what both call.
record PostgresCancel(Object executor, Method sendQueryCancel) {
    /// Returns null if `connection` is another driver's. The driver is the application's, so it is found by name.
    static @Nullable PostgresCancel of(Connection connection) {
        try {
            ClassLoader drivers = connection.unwrap(Connection.class).getClass().getClassLoader();
            Class<?> postgres = Class.forName("org.postgresql.core.BaseConnection", false, drivers);
            if (!connection.isWrapperFor(postgres)) {
                return null;
            }
            Method executor = postgres.getMethod("getQueryExecutor");
            return new PostgresCancel(
                    executor.invoke(connection.unwrap(postgres)),
                    executor.getReturnType().getMethod("sendQueryCancel"));
        } catch (ReflectiveOperationException | SQLException _) {
            return null;
        }
    }

    void send() throws ReflectiveOperationException {
        sendQueryCancel.invoke(executor);
    }
}
