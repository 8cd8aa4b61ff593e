package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// A resource whose elements may still be on their way to another thread. It counts its holders: the executor that
/// opened it, and each claim on it. Whoever lets go last releases it.
public final class Lease {
    @FunctionalInterface
    public interface Release {
        /// Returns `failure`, combined with whatever the release threw.
        @Nullable
        Throwable run(Fiber fiber, @Nullable Throwable failure);
    }

    private final AtomicInteger holders = new AtomicInteger(1);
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

    void retain() {
        holders.incrementAndGet();
    }

    @Nullable
    Throwable drop(Fiber fiber, @Nullable Throwable failure) {
        if (holders.decrementAndGet() > 0) {
            return failure;
        }
        try {
            return release.run(fiber, failure);
        } finally {
            if (enclosing != null) {
                enclosing.leaseReleased();
            }
        }
    }
}
