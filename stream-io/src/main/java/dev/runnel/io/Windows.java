package dev.runnel.io;

import dev.runnel.Pipeline;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import java.util.Iterator;
import java.util.concurrent.Callable;

/// Gives a parser its input in small slices. A pulled stream queues all that one call of an operator emits, which for
/// a huge element would be too much.
final class Windows {
    static final int SIZE = 16 * 1024;

    private Windows() {}

    static <A> Pipeline<Bytes, A> into(Callable<? extends Operator<Bytes, A>> parser) {
        return Pipeline.<Bytes, Bytes>of(() -> Windows::cut).andThen(Pipeline.of(parser));
    }

    static Iterable<Bytes> of(Bytes bytes) {
        return () -> new Iterator<>() {
            private int from;

            @Override
            public boolean hasNext() {
                return from < bytes.size();
            }

            @Override
            public Bytes next() {
                Bytes window = bytes.slice(from, from + Math.min(SIZE, bytes.size() - from));
                from += window.size();
                return window;
            }
        };
    }

    private static void cut(Bytes bytes, Downstream<Bytes> out) {
        if (bytes.size() > SIZE) {
            out.emitAll(of(bytes));
        } else {
            out.emit(bytes);
        }
    }
}
