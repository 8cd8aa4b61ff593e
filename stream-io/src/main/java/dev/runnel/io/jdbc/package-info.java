/// Queries as streams, batches as sinks, and updates, over any `DataSource`. Start at [dev.runnel.io.jdbc.Jdbc].
package dev.runnel.io.jdbc;
