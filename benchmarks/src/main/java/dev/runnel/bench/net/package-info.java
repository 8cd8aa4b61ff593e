/// Servers under load on loopback, each in a JVM of its own.
@NullMarked
package dev.runnel.bench.net;

import org.jspecify.annotations.NullMarked;
