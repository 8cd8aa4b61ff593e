package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.buffer.Claim;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The leases that are open on one side of a boundary. Each element that crosses takes a claim on them along.
public final class Leases {
    private record Held(List<Lease> leases) implements Claim {
        @Override
        public void retain() {
            leases.forEach(Lease::retain);
        }

        @Override
        public void spoil(@Nullable Throwable failure) {
            leases.forEach(lease -> lease.spoil(failure != null ? failure : new Cancellation(null)));
        }

        @Override
        public @Nullable Throwable drop(Fiber fiber, @Nullable Throwable failure) {
            Throwable outcome = failure;
            for (Lease lease : leases.reversed()) {
                outcome = lease.drop(fiber, outcome);
            }
            return outcome;
        }
    }

    /// Oldest first. The lock guards it, because a pulled stream can move between threads.
    private final List<Lease> open = new ArrayList<>(0);

    private volatile boolean any;
    private @Nullable Held snapshot;

    /// A claim, not yet retained, on what is open now: the same object until that changes, and null if nothing is.
    public @Nullable Claim claim() {
        return any ? snapshot() : null;
    }

    private synchronized Claim snapshot() {
        if (snapshot == null) {
            snapshot = new Held(List.copyOf(open));
        }
        return snapshot;
    }

    /// Takes over a retained claim from another boundary.
    public Lease adopt(Claim claim) {
        return open(claim::drop, null);
    }

    synchronized Lease open(Lease.Release release, @Nullable ScopeFrame enclosing) {
        Lease lease = new Lease(this, release, enclosing);
        open.add(lease);
        changed();
        return lease;
    }

    synchronized void remove(Lease lease) {
        open.reversed().remove(lease);
        changed();
    }

    private void changed() {
        snapshot = null;
        any = !open.isEmpty();
    }
}
