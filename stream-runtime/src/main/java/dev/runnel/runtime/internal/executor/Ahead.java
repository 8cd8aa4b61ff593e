package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.concurrent.Handoff;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Runs a node on a fork that goes on as soon as an element has been taken from it, through a [Handoff]. The node must
/// write no resources, and read no pushed input.
///
/// An empty message is always the last. The consumer always takes it, if need be after cancelling the fork.
public final class Ahead<A> extends Source<A> {
    private final Node<A> node;
    private final Runnable onDemand;
    private final Handoff<Optional<A>> messages = new Handoff<>();
    private boolean idleAnnounced;

    /// Null before the start and after the end.
    private @Nullable Writer fork;

    private Ahead(Node<A> node, Runnable onDemand) {
        this.node = node;
        this.onDemand = onDemand;
    }

    /// `onDemand` is run whenever the consumer has to wait.
    public static <A> Node<A> node(Node<A> node, Runnable onDemand) {
        return Nodes.source(() -> new Ahead<>(node, onDemand));
    }

    @Override
    protected void produce() throws InterruptedException {
        Writer writer = fork != null ? fork : startFork();
        Optional<Optional<A>> ready = messages.poll();
        idleAnnounced = ready.isEmpty() && !idleAnnounced;
        if (idleAnnounced) {
            next.announceIdle();
            pause();
            return;
        }
        Optional<A> message = ready.isPresent() ? ready.get() : demand();
        if (message.isPresent()) {
            next.accept(message.get());
            pause();
        } else {
            fork = null;
            writer.join(run);
        }
    }

    private Optional<A> demand() throws InterruptedException {
        onDemand.run();
        return messages.take();
    }

    private Writer startFork() {
        Writer writer = new Writer();
        writer.start(run, node);
        fork = writer;
        run.onClose(() -> {
            if (fork != null) {
                writer.fiber().cancel(run.isContent());
                writer.joinCancelled(run, this::skipToTheEnd);
            }
        });
        return writer;
    }

    private void skipToTheEnd() throws InterruptedException {
        for (boolean more = true; more; ) {
            more = messages.take().isPresent();
        }
    }

    private final class Writer extends Fork<A> {
        Writer() {
            super(Ahead.this.next);
        }

        @Override
        public boolean accept(A element) {
            try {
                tally().heldBack(run.fiber, () -> messages.offer(Optional.of(element)));
                return true;
            } catch (InterruptedException e) {
                return fail(e);
            }
        }

        @Override
        protected void ended() throws InterruptedException {
            messages.offer(Optional.empty());
        }
    }
}
