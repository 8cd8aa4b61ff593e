package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Scope;

/// The frame of a resource that a stream emits. Upstream of a boundary, closing it only closes a [Lease].
final class Loan extends Frame.Holder {
    private final Lease.Release end;

    private Loan(Lease.Release end) {
        this.end = end;
    }

    static Scope pushScope(Executor run) {
        ScopeFrame scope = new ScopeFrame(run.fiber);
        Lease.Release end = run.lend(scope::release);
        run.push(new Loan(end));
        return scope;
    }

    @Override
    void close(Executor run) {
        run.drop(end);
    }
}
