package dev.runnel.io.jdbc;

import java.time.Duration;

/// A call of the driver that another thread is making.
@FunctionalInterface
interface Underway {
    boolean endsWithin(Duration limit) throws InterruptedException;
}
