/// The libraries under test, and the other streams that a busy JVM has run with each.
@NullMarked
package dev.runnel.bench.library;

import org.jspecify.annotations.NullMarked;
