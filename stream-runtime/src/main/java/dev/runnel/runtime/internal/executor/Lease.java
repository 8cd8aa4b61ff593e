package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/// A resource whose elements may still be on their way to another thread. It counts its holders: the executor that
/// opened it, and each claim on it. Whoever lets go last releases it, for the worst reason that any holder had:
/// a failure, or else a cancellation. So a transaction is not committed on a thread that never saw the failure.
public final class Lease {
    @FunctionalInterface
    public interface Release {
        /// Returns `failure`, combined with whatever the release threw.
        @Nullable
        Throwable run(Fiber fiber, @Nullable Throwable failure);
    }

    private final AtomicInteger holders = new AtomicInteger(1);
    private final AtomicReference<@Nullable Throwable> spoiled = new AtomicReference<>();
    private final Leases owner;
    private final Release release;
    private final @Nullable ScopeFrame enclosing;

    Lease(Leases owner, Release release, @Nullable ScopeFrame enclosing) {
        this.owner = owner;
        this.release = release;
        this.enclosing = enclosing;
        if (enclosing != null) {
            enclosing.leaseOpened();
        }
    }

    /// The opener lets go: what it writes from now on has nothing to do with this resource.
    public @Nullable Throwable close(Fiber fiber, @Nullable Throwable failure) {
        owner.remove(this);
        return drop(fiber, failure);
    }

    void spoil(Throwable reason) {
        spoiled.updateAndGet(earlier -> earlier == null || earlier instanceof Cancellation ? reason : earlier);
    }

    void retain() {
        holders.incrementAndGet();
    }

    @Nullable
    Throwable drop(Fiber fiber, @Nullable Throwable failure) {
        if (failure != null) {
            spoil(failure);
        }
        if (holders.decrementAndGet() > 0) {
            return failure;
        }
        try {
            return release(fiber, failure, spoiled.get());
        } finally {
            if (enclosing != null) {
                enclosing.leaseReleased();
            }
        }
    }

    private @Nullable Throwable release(Fiber fiber, @Nullable Throwable own, @Nullable Throwable worst) {
        if (worst == null || (own != null && (worst instanceof Cancellation || !(own instanceof Cancellation)))) {
            return release.run(fiber, own);
        }
        if (worst instanceof Cancellation) {
            Cancellation fresh = new Cancellation(null); // the other one may have been reported already
            release.run(fiber, fresh);
            return fresh.releaseFailure();
        }
        release.run(fiber, worst); // what it throws is suppressed in that failure, handled or not
        return own;
    }
}
