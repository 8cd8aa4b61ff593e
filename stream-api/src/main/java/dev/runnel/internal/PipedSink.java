package dev.runnel.internal;

import dev.runnel.runtime.internal.executor.EndingStep;
import dev.runnel.runtime.internal.executor.Leftovers;
import dev.runnel.runtime.internal.executor.MainLine;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Stage;
import org.jspecify.annotations.Nullable;

/// A sink behind a pipeline. What a pipeline has read cannot be given back, so unless all was consumed, the whole
/// leaves over a mark that fails whoever reads on.
public final class PipedSink {
    private static final String LOST = "into cannot give back what its pipeline has read, so nothing can follow a sink"
            + " that stops early or handles a failure; apply the pipeline to the stream instead";

    private PipedSink() {}

    public static <A, B> Node<A> of(Node<B> pipeline, Node<B> sink) {
        return Nodes.suspend(() -> {
            MainLine line = new MainLine();
            return line.<A>entrance()
                    .pipeTo(pipeline)
                    .via(line.<B>exit())
                    .pipeTo(sink)
                    .via(Stage.<B, A>of(() -> new MarkLoss<>(line)));
        });
    }

    private static final class MarkLoss<A, B> extends EndingStep<B, A> {
        private final MainLine line;
        private boolean hasLeftovers;

        MarkLoss(MainLine line) {
            this.line = line;
        }

        @Override
        public boolean accept(B leftover) {
            hasLeftovers = true;
            return true;
        }

        @Override
        protected void end(@Nullable Object done) {
            if (hasLeftovers || line.isCut()) {
                next.accept(Leftovers.lost(LOST));
            }
            stop(done);
        }
    }
}
