package dev.runnel.io;

import dev.runnel.runtime.StreamException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/// The elements of a run, and its failure as `Type: message`, or empty.
record Outcome<A>(List<A> elements, String failure) {
    @SafeVarargs
    @SuppressWarnings("varargs")
    static <A> Outcome<A> of(A... elements) {
        return new Outcome<>(List.of(elements), "");
    }

    static <A> Outcome<A> ofRun(Consumer<List<A>> run) {
        List<A> seen = new ArrayList<>();
        try {
            run.accept(seen);
            return new Outcome<>(seen, "");
        } catch (StreamException e) {
            Throwable cause = e.getCause();
            return new Outcome<>(seen, cause.getClass().getSimpleName() + ": " + cause.getMessage());
        }
    }

    /// With the elements as one, for output whose borders mean nothing.
    Outcome<A> joined(Function<List<A>, A> join) {
        return new Outcome<>(List.of(join.apply(elements)), failure);
    }
}
