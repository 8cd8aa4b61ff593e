package dev.runnel.internal.concurrent;

import dev.runnel.runtime.concurrent.SingleProducerAsyncInput;
import dev.runnel.runtime.internal.executor.Fork;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Pipes;
import dev.runnel.runtime.internal.executor.Step;
import java.io.Serial;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Lets channels on several forks compete for one input, through a [SingleProducerAsyncInput].
public final class SharedInput {
    private SharedInput() {}

    /// The node that `merged` makes of a reader, which it may pipe into any number of channels.
    public static <I, A> Node<A> of(Function<Node<I>, Node<A>> merged) {
        return Pipes.<I, A>transforming(upstream -> Nodes.within((run, next) -> {
            SingleProducerAsyncInput<I, @Nullable Void> input = new SingleProducerAsyncInput<>();
            Producer<I> producer = new Producer<>(input, next);
            producer.startAlongside(run, Nodes.suspend(() -> input.awaitRead() ? upstream : Nodes.empty()));
            return merged.apply(reader(input));
        }));
    }

    private static <I> Node<I> reader(SingleProducerAsyncInput<I, @Nullable Void> input) {
        return Nodes.suspend(() -> input.<Node<I>>takeWith(
                failure -> Nodes.fail(failure instanceof Fatal fatal ? fatal.error : failure),
                element -> Nodes.single(element).concat(reader(input)),
                _ -> Nodes.empty()));
    }

    private static final class Producer<I> extends Fork<I> {
        private final SingleProducerAsyncInput<I, @Nullable Void> input;

        Producer(SingleProducerAsyncInput<I, @Nullable Void> input, Step<?, ?> served) {
            super(served);
            this.input = input;
        }

        @Override
        public boolean accept(I element) {
            try {
                return (input.emit(element) && input.awaitRead()) || stop(null);
            } catch (InterruptedException e) {
                return fail(e);
            }
        }

        @Override
        protected void ended() {
            switch (failure()) {
                case null -> input.done(null);
                case Exception failure -> input.error(failure);
                case Throwable fatal -> input.error(new Fatal(fatal));
            }
        }
    }

    /// Carries an [Error] through an input that takes only exceptions.
    private static final class Fatal extends Exception {
        @Serial
        private static final long serialVersionUID = 1;

        final Throwable error;

        Fatal(Throwable error) {
            this.error = error;
        }
    }
}
