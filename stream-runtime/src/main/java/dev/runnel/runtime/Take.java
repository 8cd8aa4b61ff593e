package dev.runnel.runtime;

import dev.runnel.runtime.internal.check.Check;

/// One event of a stream, as a value: some elements, its failure, or its end.
public sealed interface Take<A> {
    /// The next elements.
    record Elements<A>(Chunk<A> chunk) implements Take<A> {
        /// Refuses null.
        public Elements {
            Check.notNull(chunk, "chunk");
        }
    }

    /// The stream failed with `cause`.
    record Failure<A>(Exception cause) implements Take<A> {
        /// Refuses null.
        public Failure {
            Check.notNull(cause, "cause");
        }
    }

    /// The stream has no more elements.
    record End<A>() implements Take<A> {}
}
