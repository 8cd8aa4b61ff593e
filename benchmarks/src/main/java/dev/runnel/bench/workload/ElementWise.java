package dev.runnel.bench.workload;

import java.util.List;

/// A chain of `map` and `filter`. Its speed depends most on the JIT's profiles, so each kind of JVM has a target.
public abstract class ElementWise extends Workload {
    protected ElementWise() {
        super(3);
    }

    @Override
    public double target(Jvm jvm) {
        return jvm == Jvm.CLEAN ? 1 : super.target(jvm);
    }

    @Override
    public List<Jvm> jvms(List<Jvm> requested) {
        return requested.isEmpty() ? List.of(Jvm.values()) : requested;
    }
}
