package dev.runnel.io.jdbc;

import java.sql.PreparedStatement;

/// Sets the parameters of a statement from one element.
@FunctionalInterface
public interface Binder<A> {
    /// Sets every parameter of `statement`. It must not execute or keep it.
    void bind(PreparedStatement statement, A element) throws Exception;
}
