package dev.runnel.internal;

import dev.runnel.runtime.function.ThrowingBiConsumer;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Stage;
import dev.runnel.runtime.internal.executor.Step;
import dev.runnel.runtime.internal.executor.Template;
import java.lang.invoke.MethodHandles;

/// A map that sets aside the elements that its function refuses.
public final class Diverting {
    private static final Template MAP_OR_DIVERT = new Template(MethodHandles.lookup(), MapOrDivert.class);

    private Diverting() {}

    public static <A, B, X extends Exception> Stage<A, B> mapOrDivert(
            ThrowingFunction<? super A, ? extends B> function,
            Class<X> type,
            ThrowingBiConsumer<? super A, ? super X> handler) {
        return MAP_OR_DIVERT.stage(function, type, handler);
    }

    static final class MapOrDivert<A, B, X extends Exception> extends Step<A, B> {
        private final ThrowingFunction<A, B> function;
        private final Class<X> type;
        private final ThrowingBiConsumer<? super A, ? super X> handler;

        MapOrDivert(ThrowingFunction<A, B> function, Class<X> type, ThrowingBiConsumer<? super A, ? super X> handler) {
            this.function = function;
            this.type = type;
            this.handler = handler;
        }

        @Override
        public boolean accept(A element) {
            try {
                B result;
                try {
                    result = function.apply(element);
                } catch (Exception e) {
                    if (!type.isInstance(e) || run.fiber().isStoppedBy(e)) {
                        throw e;
                    }
                    handler.accept(element, type.cast(e));
                    return true;
                }
                return next.accept(Check.produced(result, "mapOrDivert"));
            } catch (Exception e) {
                return fail(e);
            }
        }
    }
}
