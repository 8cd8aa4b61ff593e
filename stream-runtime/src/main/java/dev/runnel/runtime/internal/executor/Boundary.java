package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.buffer.Claim;
import dev.runnel.runtime.internal.buffer.Claimed;
import dev.runnel.runtime.internal.buffer.Lane;
import org.jspecify.annotations.Nullable;

/// An outlet whose elements go to another thread, and so take claims on their resources along.
public abstract class Boundary<A> extends Outlet<A> {
    private final Leases leases = new Leases();

    protected Boundary(Step<?, ?> served) {
        super(served);
    }

    @Override
    public final Leases leases() {
        return leases;
    }

    protected final boolean write(Buffer<A> buffer, Lane lane, A element) {
        try {
            buffer.put(element, leases.claim(), lane);
        } catch (InterruptedException e) {
            return fail(e);
        }
        return letGo(lane.takeEvicted());
    }

    /// `element`, with a claim on what is open now.
    protected final Claimed<A> claimed(A element) {
        Claim claim = leases.claim();
        if (claim != null) {
            claim.retain();
        }
        return new Claimed<>(element, claim);
    }

    /// Drops `claim`, and returns as a step does.
    protected final boolean letGo(@Nullable Claim claim) {
        return claim == null || run.drop(claim::drop);
    }

    /// Not for a lossy buffer.
    protected final boolean writeAll(Buffer<A> buffer, Lane lane, Chunk<A> elements) {
        try {
            buffer.putAll(elements, leases.claim(), lane);
            return !run.halted();
        } catch (InterruptedException e) {
            return fail(e);
        }
    }
}
