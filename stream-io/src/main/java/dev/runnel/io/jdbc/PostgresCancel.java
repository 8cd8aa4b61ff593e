package dev.runnel.io.jdbc;

import java.sql.Connection;
import java.sql.SQLException;

/// PostgreSQL's own way to cancel. Its driver ignores `Statement.cancel` while a cursor fetches.
final class PostgresCancel {
    private PostgresCancel() {}

    /// Returns false if `connection` is another driver's. The driver is the application's, so it is found by name.
    static boolean send(Connection connection) throws SQLException, ReflectiveOperationException {
        Class<?> postgres;
        try {
            ClassLoader drivers = connection.unwrap(Connection.class).getClass().getClassLoader();
            postgres = Class.forName("org.postgresql.PGConnection", false, drivers);
        } catch (ClassNotFoundException | SQLException _) {
            return false;
        }
        if (!connection.isWrapperFor(postgres)) {
            return false;
        }
        postgres.getMethod("cancelQuery").invoke(connection.unwrap(postgres));
        return true;
    }
}
