/// Queries as streams and batches as sinks, over any `DataSource`. Start at [dev.runnel.io.jdbc.Jdbc].
package dev.runnel.io.jdbc;
