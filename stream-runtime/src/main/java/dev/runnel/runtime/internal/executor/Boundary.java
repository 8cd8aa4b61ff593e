package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.buffer.Claim;
import dev.runnel.runtime.internal.buffer.Lane;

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
        Claim evicted = lane.takeEvicted();
        return evicted == null || run.drop(evicted::drop);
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
