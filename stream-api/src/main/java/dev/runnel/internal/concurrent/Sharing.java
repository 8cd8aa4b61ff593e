package dev.runnel.internal.concurrent;

import dev.runnel.internal.Resources;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.concurrent.Hub;
import dev.runnel.runtime.concurrent.StreamQueue;
import dev.runnel.runtime.internal.executor.ForkedRun;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import dev.runnel.runtime.internal.executor.Step;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// One run of a stream for all who read it at the same time.
///
/// A *session* is one such run. The first reader starts it, and the last to leave cancels it and waits for it. Readers
/// join the current session unless it has ended. The monitor guards `current` and the counts of readers.
public final class Sharing<A> {
    private static final class Session<A> {
        final Hub<A> hub;
        int readers;

        @Nullable
        ForkedRun<?> running;

        Session(Hub<A> hub) {
            this.hub = hub;
        }
    }

    private final Node<A> upstream;
    private final BufferStrategy strategy;
    private @Nullable Session<A> current;

    private Sharing(Node<A> upstream, BufferStrategy strategy) {
        this.upstream = upstream;
        this.strategy = strategy;
    }

    public static <A> Node<A> share(Node<A> upstream, BufferStrategy strategy) {
        Node<A> reader = PushSources.subscribed("share", new Sharing<>(upstream, strategy)::join);
        // Unasked, a stop that ended it would pass off a part of upstream as the whole.
        return Nodes.withOpenEndedForm(Halting.unstoppable(reader), reader);
    }

    private synchronized StreamQueue<A> join(Step<?, ?> reader, Scope scope) throws Exception {
        Session<A> session = current != null ? current : new Session<>(new Hub<>(strategy));
        current = session;
        StreamQueue<A> queue = session.hub.subscribe();
        session.readers++;
        scope.onExit(_ -> leave(session));
        if (session.running == null) {
            session.running = new ForkedRun<>(
                    Outputs.intoHub(Resources.onExit(upstream, _ -> retire(session)), session.hub), reader);
        }
        session.running.showUpstreamOf(reader, scope);
        return queue;
    }

    private void leave(Session<A> session) {
        synchronized (this) {
            if (--session.readers > 0) {
                return;
            }
            retire(session);
        }
        Objects.requireNonNull(session.running).abandon();
    }

    private synchronized void retire(Session<A> session) {
        if (session.equals(current)) {
            current = null;
        }
    }
}
