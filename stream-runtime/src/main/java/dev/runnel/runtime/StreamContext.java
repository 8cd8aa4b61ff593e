package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Context;
import java.util.List;
import java.util.concurrent.Executor;

/// Carries context, such as a logger's or a tracer's, from the thread that runs a stream into every thread that the run
/// forks. Set it up once, when the application starts.
public final class StreamContext {
    /// One kind of context.
    @FunctionalInterface
    public interface Carrier {
        /// Reads the current thread's context. The result runs a task within that context, on the thread that
        /// calls it; it is called by any number of forks.
        Executor capture();
    }

    /// Carries its context until it is closed.
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    private StreamContext() {}

    /// Has each of `values` that is bound where a stream runs bound in its forks as well.
    public static Registration carry(ScopedValue<?>... values) {
        List<ScopedValue<?>> keys = List.of(Check.notNull(values, "values"));
        return carry(() -> {
            Executor all = Runnable::run;
            for (ScopedValue<?> key : keys) {
                all = key.isBound() ? Context.nest(all, binding(key)::run) : all;
            }
            return all;
        });
    }

    /// Has `carrier` carry its context, such as `MicrometerContext.threadLocals()`.
    public static Registration carry(Carrier carrier) {
        return Context.register(Check.notNull(carrier, "carrier")::capture)::run;
    }

    /// The current thread's context, of every kind that is carried. The result runs a task within it, on the thread
    /// that calls it. This is for an operator or a server that starts threads of its own.
    public static Executor capture() {
        return Context.capture();
    }

    private static <T> ScopedValue.Carrier binding(ScopedValue<T> key) {
        return ScopedValue.where(key, key.get());
    }
}
