package dev.runnel.tests;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Pull;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.Take;
import dev.runnel.runtime.function.ThrowingPredicate;
import java.util.ArrayList;
import java.util.List;

/// The ways to consume a stream. All but the first pull it.
enum Way {
    RUN,
    ZIP,
    ITERATOR,
    PULL;

    /// Gives elements to `consumer` until it returns false. A failure is thrown unwrapped.
    <A> void consume(Stream<A> stream, ThrowingPredicate<? super A> consumer) throws Exception {
        try {
            switch (this) {
                case RUN ->
                    stream.throwing(Exception.class)
                            .run(Sink.<A, Boolean>foldWhile(true, more -> more, (_, x) -> consumer.test(x)));
                case ZIP -> RUN.consume(Stream.repeatValue(0).<A, A>zipWith(stream, (_, x) -> x), consumer);
                case ITERATOR -> iterate(stream, consumer);
                case PULL -> pull(stream, consumer);
            }
        } catch (InterruptedException inConsumer) {
            if (this == RUN || this == ZIP) {
                throw inConsumer;
            }
            Thread.currentThread().interrupt();
            throw new StreamInterruptedException(inConsumer);
        }
    }

    <A> List<A> collect(Stream<A> stream) throws Exception {
        List<A> all = new ArrayList<>();
        consume(stream, all::add);
        return all;
    }

    private static <A> void iterate(Stream<A> stream, ThrowingPredicate<? super A> consumer) throws Exception {
        try (CloseableIterator<A> elements = stream.iterator()) {
            boolean more = true;
            while (more && elements.hasNext()) {
                more = consumer.test(elements.next());
            }
        } catch (StreamException wrapper) {
            throw (Exception) wrapper.getCause();
        }
    }

    private static <A> void pull(Stream<A> stream, ThrowingPredicate<? super A> consumer) throws Exception {
        try (Pull<A> pull = stream.toPull()) {
            while (pull.pull() instanceof Take.Elements<A>(Chunk<A> chunk)) {
                for (A element : chunk) {
                    if (!consumer.test(element)) {
                        return;
                    }
                }
            }
            if (pull.pull() instanceof Take.Failure<A>(Exception failure)) {
                throw failure;
            }
        }
    }
}
