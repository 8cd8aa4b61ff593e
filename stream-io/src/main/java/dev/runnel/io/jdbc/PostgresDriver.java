package dev.runnel.io.jdbc;

import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.sql.Connection;
import java.sql.SQLException;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/// What PostgreSQL's driver offers beyond JDBC. The driver is the application's, so it is found by name.
record PostgresDriver(Class<?> api, Object connection) {
    /// Returns null if `connection` is another driver's.
    static @Nullable PostgresDriver of(Connection connection) {
        try {
            ClassLoader drivers = connection.unwrap(Connection.class).getClass().getClassLoader();
            Class<?> api = Class.forName("org.postgresql.PGConnection", false, drivers);
            return connection.isWrapperFor(api) ? new PostgresDriver(api, connection.unwrap(api)) : null;
        } catch (ClassNotFoundException | SQLException _) {
            return null;
        }
    }

    /// The driver ignores `Statement.cancel` while a cursor fetches.
    void cancel() throws ReflectiveOperationException {
        api.getMethod("cancelQuery").invoke(connection);
    }

    /// Whether the socket is known to be the JDK's plain one, which ignores the interrupt of a platform thread. The
    /// driver has no API that tells. Should its insides change, the answer is no, which costs only speed.
    boolean hasPlainSocket() {
        try {
            Object executor = call(connection, "getQueryExecutor");
            Field stream = Class.forName("org.postgresql.core.QueryExecutorBase", false, api.getClassLoader())
                    .getDeclaredField("pgStream");
            stream.setAccessible(true);
            return SocketFactory.getDefault().equals(call(stream.get(executor), "getSocketFactory"));
        } catch (ReflectiveOperationException | InaccessibleObjectException | IllegalArgumentException _) {
            return false;
        }
    }

    private static Object call(Object target, String getter) throws ReflectiveOperationException {
        return target.getClass().getMethod(getter).invoke(target);
    }
}
