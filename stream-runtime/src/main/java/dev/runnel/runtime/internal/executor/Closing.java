package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Operator;

/// Tells which operators have a `close` of their own. The others are spared the time and the heap of a scope.
final class Closing {
    private static final ClassValue<Boolean> OVERRIDDEN = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            try {
                return type.getMethod("close", Exit.class).getDeclaringClass() != Operator.class;
            } catch (NoSuchMethodException | LinkageError _) {
                return true; // reflection can be limited, or meet a type that is absent
            }
        }
    };

    private Closing() {}

    static boolean isNeededBy(Operator<?, ?> operator) {
        return OVERRIDDEN.get(operator.getClass());
    }
}
