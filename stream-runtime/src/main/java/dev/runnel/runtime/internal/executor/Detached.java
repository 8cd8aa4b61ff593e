package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.Signal;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Runs a node on a fork, in lockstep with its consumer: for blocking code that has to be pulled, and for
/// an upstream that may be interrupted while its consumer may not.
///
/// Exactly one of the two runs at a time. The fork sends a message through the [Handoff] and waits for its reply; the
/// consumer replies when it wants more, and waits for the next message. A write is not cancelled half-way. `Ended` is
/// always the last message, and the consumer always takes it, if need be after cancelling the fork.
public final class Detached<A> extends Source<A> {
    private sealed interface Message<A> {}

    /// The fork waits until `written` has been handled.
    private record Wrote<A>(Node<A> written, Signal<Boolean> reply) implements Message<A> {}

    /// The fork waits until the consumer has been pushed more input.
    private record Starved<A>(Signal<Boolean> reply) implements Message<A> {}

    private record Ended<A>() implements Message<A> {}

    private final Node<A> node;
    private final @Nullable StopSignal interruption;

    /// Not null if the fork goes on as soon as a write is taken. It is run when the consumer has to wait.
    private final @Nullable Runnable onDemand;

    private boolean idleAnnounced;
    private final Handoff<Message<A>> messages = new Handoff<>();

    /// Null before the start and after the end.
    private @Nullable Writer fork;

    private @Nullable Signal<Boolean> owedReply;

    private Detached(Node<A> node, @Nullable StopSignal interruption, @Nullable Runnable onDemand) {
        this.onDemand = onDemand;
        this.interruption = interruption;
        this.node = node;
    }

    static <A> Node<A> node(Node<A> node) {
        return Nodes.source(() -> new Detached<>(node, null, null));
    }

    /// When `interruption` fires, `node` is cancelled and this ends. What it had written by then still arrives.
    public static <A> Node<A> until(StopSignal interruption, Node<A> node) {
        return Nodes.source(() -> new Detached<>(node, interruption, null));
    }

    /// Whether [#until] ended with `done` because it cancelled its node.
    public static boolean wasInterrupted(@Nullable Object done) {
        return done instanceof Cancellation;
    }

    /// Not in lockstep: `node` goes on while its last write is being handled. It must write no resources, and read
    /// no pushed input.
    public static <A> Node<A> ahead(Node<A> node, Runnable onDemand) {
        return Nodes.source(() -> new Detached<>(node, null, onDemand));
    }

    @Override
    protected void produce() throws InterruptedException {
        if (run.halted()) {
            return;
        }
        Writer writer = fork != null ? fork : startFork();
        reply();
        switch (onDemand == null ? messages.take() : demand(onDemand)) {
            case Wrote<A>(var written, var reply) -> {
                owedReply = reply;
                run.deferOpening(written, next);
                pause();
            }
            case Starved<A>(var reply) -> {
                owedReply = reply;
                run.suspended = !run.outlet.awaitInput();
                pause();
            }
            case Ended<A> _ -> {
                fork = null;
                if (interruption != null && interruption.isFired() && writer.run.failure instanceof Cancellation) {
                    writer.joinCancelled(run);
                    run.done = writer.run.failure;
                } else {
                    run.done = writer.join(run);
                }
            }
        }
    }

    private Message<A> demand(Runnable announce) throws InterruptedException {
        Optional<Message<A>> ready = messages.poll();
        idleAnnounced = ready.isEmpty() && !idleAnnounced;
        if (idleAnnounced) {
            return new Wrote<>(Nodes.idle(), new Signal<>(run.fiber));
        }
        if (ready.isEmpty()) {
            announce.run();
        }
        return ready.isPresent() ? ready.get() : messages.take();
    }

    private Writer startFork() {
        Writer writer = new Writer();
        writer.start(run.fiber, node);
        fork = writer;
        Runnable stopListening = interruption == null ? () -> {} : interruption.onFire(writer::cancel);
        run.onClose(() -> {
            stopListening.run();
            if (fork != null) {
                cancel(writer);
            }
        });
        return writer;
    }

    private void reply() {
        if (owedReply != null) {
            owedReply.fire(true);
            owedReply = null;
        }
    }

    private void cancel(Writer writer) {
        writer.cancel();
        reply();
        run.fiber.waitMasked(() -> {
            while (true) {
                switch (messages.take()) {
                    case Wrote<A> wrote -> wrote.reply.fire(true);
                    case Starved<A> starved -> starved.reply.fire(true);
                    case Ended<A> _ -> {
                        return;
                    }
                }
            }
        });
        writer.joinCancelled(run);
    }

    private final class Writer extends Fork<A> {
        Writer() {
            super(Detached.this.next);
        }

        @Override
        void prepare() {
            if (onDemand == null) {
                run.nestIn(Detached.this.run);
            }
        }

        @Override
        public boolean accept(A element) {
            return send(Nodes.single(element));
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            return send(Nodes.chunk(chunk.drop(from)));
        }

        @Override
        protected boolean idle() {
            return onDemand != null || send(Nodes.idle());
        }

        @Override
        boolean awaitInput() throws InterruptedException {
            Signal<Boolean> reply = new Signal<>(Fiber.current());
            messages.offer(new Starved<>(reply));
            return reply.await();
        }

        @Override
        protected void ended() throws InterruptedException {
            messages.offer(new Ended<>());
        }

        private boolean send(Node<A> written) {
            Signal<Boolean> reply = new Signal<>(run.fiber);
            run.fiber.waitMasked(() -> {
                messages.offer(new Wrote<>(written, reply));
                if (onDemand == null) {
                    reply.await();
                }
            });
            return true;
        }
    }
}
