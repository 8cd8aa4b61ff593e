package dev.runnel.internal.concurrent;

import dev.runnel.internal.Resources;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.internal.executor.Executor;
import dev.runnel.runtime.internal.executor.ForkedRun;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One run of a stream for all who read it at the same time.
///
/// A *session* is one such run. The first reader starts it, and the last to leave cancels it and waits for it. Readers
/// join the current session unless it has ended. The monitor guards `current` and the lists of readers.
public final class Sharing<A> {
    private static final class Session<A> {
        final Hub<A> hub;
        final List<Executor> readers = new ArrayList<>();

        @Nullable
        ForkedRun<?> running;

        Session(Hub<A> hub) {
            this.hub = hub;
        }
    }

    private final Node<A> upstream;
    private final BufferStrategy strategy;
    private final boolean canFill;
    private @Nullable Session<A> current;

    private Sharing(Node<A> upstream, BufferStrategy strategy) {
        this.upstream = upstream;
        this.strategy = strategy;
        this.canFill =
                strategy.overflow() == BufferStrategy.Overflow.SUSPEND && strategy.capacity() < Integer.MAX_VALUE;
    }

    public static <A> Node<A> share(Node<A> upstream, BufferStrategy strategy) {
        Sharing<A> sharing = new Sharing<>(upstream, strategy);
        Node<A> reader = Nodes.within(
                (run, _) -> PushSources.subscribed("share", (next, scope) -> sharing.join(run, next, scope)));
        // Unasked, a stop that ended it would pass off a part of upstream as the whole.
        return Nodes.withOpenEndedForm(Stopping.unstoppable(reader), reader);
    }

    private synchronized StreamQueue<A> join(Executor run, Step<?, ?> reader, Scope scope) throws Exception {
        Session<A> session = current != null ? current : new Session<>(new Hub<>(strategy));
        if (canFill && session.readers.stream().anyMatch(run::holdsUp)) {
            throw new IllegalStateException("share: one thread reads this stream twice at once, and would wait for"
                    + " itself once a buffer is full. Read it once, or give it a strategy that never waits");
        }
        current = session;
        StreamQueue<A> queue = session.hub.subscribe();
        session.readers.add(run);
        scope.onExit(exit -> {
            if (leavesLast(session, run)) {
                Objects.requireNonNull(session.running).abandon(run, exit);
            }
        });
        if (session.running == null) {
            session.running = new ForkedRun<>(
                    Outputs.intoHub(Resources.onExit(upstream, _ -> retire(session)), session.hub), reader);
        }
        session.running.shareLossesWith(run);
        session.running.showUpstreamOf(reader, scope);
        return queue;
    }

    private synchronized boolean leavesLast(Session<A> session, Executor run) {
        session.readers.remove(run);
        if (session.readers.isEmpty()) {
            retire(session);
        }
        return session.readers.isEmpty();
    }

    private synchronized void retire(Session<A> session) {
        if (session.equals(current)) {
            current = null;
        }
    }
}
