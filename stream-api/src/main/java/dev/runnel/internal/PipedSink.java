package dev.runnel.internal;

import dev.runnel.runtime.internal.executor.DoneValues;
import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Leftovers;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// A sink behind a pipeline. What a pipeline has read cannot be given back, so unless all was consumed, the whole
/// leaves over a mark that fails whoever reads on.
public final class PipedSink {
    private static final String LOST = "into cannot give back what its pipeline has read, so nothing can follow a sink"
            + " that stops early; apply the pipeline to the stream instead";

    private PipedSink() {}

    public static <A, B> Node<A> of(Node<B> pipeline, Node<B> sink) {
        return Nodes.suspend(() -> {
            // The pipeline's input and its output, which may end on different threads.
            AtomicInteger unfinished = new AtomicInteger(2);
            return PipedSink.<A>countingDown(unfinished)
                    .pipeTo(pipeline)
                    .via(PipedSink.<B>countingDown(unfinished))
                    .pipeTo(sink)
                    .via(Stage.<B, A>of(() -> new MarkLoss<>(unfinished)));
        });
    }

    private static <A> Stage<A, A> countingDown(AtomicInteger unfinished) {
        return DoneValues.<A, @Nullable Object>map(done -> {
            unfinished.decrementAndGet();
            return done;
        });
    }

    private static final class MarkLoss<A, B> extends EndingStep<B, A> {
        private final AtomicInteger unfinished;
        private boolean hasLeftovers;

        MarkLoss(AtomicInteger unfinished) {
            this.unfinished = unfinished;
        }

        @Override
        public boolean accept(B leftover) {
            hasLeftovers = true;
            return true;
        }

        @Override
        protected void end(@Nullable Object done) {
            if (hasLeftovers || unfinished.get() > 0) {
                next.accept(Leftovers.lost(LOST));
            }
            stop(done);
        }
    }
}
