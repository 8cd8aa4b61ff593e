package dev.runnel.io.jdbc;

import dev.runnel.Sink;
import dev.runnel.Stream;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/// Runs rows into a sink that has to consume them all.
final class Delivery {
    private Delivery() {}

    static <A, R extends @Nullable Object> R ofAll(Stream<A> rows, Sink<? super A, R> sink) throws Exception {
        AtomicBoolean ended = new AtomicBoolean();
        try {
            return rows.throwing(Exception.class).run(sink.flatMap(result -> {
                ended.set(true);
                return Sink.forEach(_ -> {
                            throw new IllegalStateException("a row is left");
                        })
                        .map(_ -> result);
            }));
        } catch (IllegalStateException e) {
            // Reading on also fails behind a sink that cannot give back what it has left over.
            throw ended.get()
                    ? new IllegalStateException(
                            "the sink of updateReturning ended before the rows did, by a stop, a time limit or a failure"
                                    + " that it handled, so the statement is rolled back; to handle fewer rows,"
                                    + " limit them in the SQL",
                            e)
                    : e;
        }
    }
}
