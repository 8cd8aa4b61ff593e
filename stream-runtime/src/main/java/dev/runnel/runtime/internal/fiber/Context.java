package dev.runnel.runtime.internal.fiber;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/// The kinds of context that go along into forks. A captured context is an executor that runs its task in place.
public final class Context {
    private static final List<Supplier<Executor>> CARRIERS = new CopyOnWriteArrayList<>();

    private Context() {}

    /// Returns what undoes it.
    public static Runnable register(Supplier<Executor> carrier) {
        CARRIERS.add(carrier);
        return () -> CARRIERS.remove(carrier);
    }

    public static Executor capture() {
        Executor all = Runnable::run;
        for (Supplier<Executor> carrier : CARRIERS) {
            all = nest(all, carrier.get());
        }
        return all;
    }

    public static Executor nest(Executor outer, Executor inner) {
        return task -> outer.execute(() -> inner.execute(task));
    }
}
