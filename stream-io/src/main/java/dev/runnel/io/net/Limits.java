package dev.runnel.io.net;

import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/// The settings of an [Endpoint], and the failures for its timeouts. They are changed only as a fresh copy, before an
/// endpoint holds them.
final class Limits {
    long connectNanos = TimeUnit.SECONDS.toNanos(10);
    long idleNanos = TimeUnit.MINUTES.toNanos(5);
    long writeNanos = TimeUnit.SECONDS.toNanos(60);
    long lingerNanos = TimeUnit.MINUTES.toNanos(5);
    int maxConnections = 10_000;
    long maxUnsentBytes = 16 * 1024 * 1024;
    BiConsumer<? super SocketAddress, ? super Throwable> onFailure = Reports::print;

    Limits copy() {
        Limits copy = new Limits();
        copy.connectNanos = connectNanos;
        copy.idleNanos = idleNanos;
        copy.writeNanos = writeNanos;
        copy.lingerNanos = lingerNanos;
        copy.maxConnections = maxConnections;
        copy.maxUnsentBytes = maxUnsentBytes;
        copy.onFailure = onFailure;
        return copy;
    }

    SocketTimeoutException connectTimeout(Endpoint endpoint) {
        return timeout(endpoint + " has not answered for", connectNanos, "withConnectTimeout");
    }

    SocketTimeoutException idleTimeout() {
        return timeout("the connection has been idle for", idleNanos, "withIdleTimeout");
    }

    SocketTimeoutException writeTimeout() {
        return timeout("the other side has taken no byte for", writeNanos, "withWriteTimeout");
    }

    private static SocketTimeoutException timeout(String what, long nanos, String setting) {
        return new SocketTimeoutException(
                what + " " + TimeUnit.NANOSECONDS.toMillis(nanos) + " ms; change that with Endpoint." + setting);
    }
}
