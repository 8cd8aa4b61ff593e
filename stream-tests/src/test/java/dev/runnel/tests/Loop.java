package dev.runnel.tests;

import java.io.Serial;
import java.util.ArrayList;
import java.util.List;

/// The model of a stream: the `for` loop that one would have written.
interface Loop {
    interface Body {
        void accept(Object element) throws Exception;

        default void acceptAll(Iterable<?> elements) throws Exception {
            for (Object element : elements) {
                accept(element);
            }
        }
    }

    interface BodyWithHistory {
        void accept(List<Object> earlier, Object element) throws Exception;
    }

    interface Condition {
        boolean test(Object element) throws Exception;
    }

    /// A `break` out of nested loops.
    final class Jump extends Error {
        @Serial
        private static final long serialVersionUID = 1;

        Jump() {
            super(null, null, true, false);
        }
    }

    void each(Body body) throws Exception;

    /// Returns all the elements.
    default List<Object> eachAfter(BodyWithHistory body) throws Exception {
        List<Object> earlier = new ArrayList<>();
        each(element -> {
            body.accept(earlier, element);
            earlier.add(element);
        });
        return earlier;
    }

    default List<Object> toList() throws Exception {
        return eachAfter((_, _) -> {});
    }

    /// Returns whether the loop reached its end.
    default boolean eachWhile(Condition body) throws Exception {
        Jump stop = new Jump();
        try {
            each(element -> {
                if (!body.test(element)) {
                    throw stop;
                }
            });
            return true;
        } catch (Jump jump) {
            if (jump != stop) {
                throw jump;
            }
            return false;
        }
    }

    /// Returns the loop's own failure, or null. What `body` throws is thrown.
    default Exception failureOf(Body body) throws Exception {
        List<Exception> downstream = new ArrayList<>();
        try {
            eachWhile(element -> {
                try {
                    body.accept(element);
                    return true;
                } catch (Exception e) {
                    downstream.add(e);
                    return false;
                }
            });
        } catch (Exception own) {
            return own;
        }
        if (!downstream.isEmpty()) {
            throw downstream.getFirst();
        }
        return null;
    }

    static void rethrow(Exception failure) throws Exception {
        if (failure != null) {
            throw failure;
        }
    }
}
