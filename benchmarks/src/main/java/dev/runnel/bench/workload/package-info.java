/// The rows of the table, each written once for every library.
@NullMarked
package dev.runnel.bench.workload;

import org.jspecify.annotations.NullMarked;
