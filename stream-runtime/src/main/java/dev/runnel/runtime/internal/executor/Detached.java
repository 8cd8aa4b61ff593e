package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.Signal;
import dev.runnel.runtime.internal.fiber.StopSignal;
import org.jspecify.annotations.Nullable;

/// Runs a node on a fork, in lockstep with its consumer: for blocking code that has to be pulled, and for an upstream
/// that may be interrupted while its consumer may not.
///
/// Exactly one of the two runs at a time. The fork sends a message through the [Handoff] and waits for its reply; the
/// consumer replies when it wants more, and waits for the next message. A write is not cancelled half-way. A consumer
/// that stops or fails says so in its reply, so the node closes as it would on one thread. `Ended` is always the last
/// message, and the consumer always takes it.
public final class Detached<A> extends Source<A> {
    /// Hears, on the consumer's thread, when that waits for the fork.
    public interface Waiting {
        Waiting IGNORED = new Waiting() {};

        default void began() {}

        /// The fork has sent something; perhaps only word that it is idle.
        default void ended(boolean withElements) {}

        default void closed() {}
    }

    private sealed interface Message<A> {}

    /// The fork waits until `written` has been handled. The reply tells whether to go on.
    private record Wrote<A>(Node<A> written, boolean elements, Signal<Boolean> reply) implements Message<A> {}

    /// The fork waits until the consumer has been pushed more input.
    private record Starved<A>(Signal<Boolean> reply) implements Message<A> {}

    private record Ended<A>() implements Message<A> {}

    private final Node<A> node;
    private final @Nullable StopSignal interruption;
    private final Waiting waiting;
    private final Handoff<Message<A>> messages = new Handoff<>();

    /// Null before the start and after the end.
    private @Nullable Writer fork;

    private @Nullable Message<A> unanswered;
    /// Why the consumer wants no more; null if it has had enough. The reply publishes it.
    private @Nullable Throwable closeCause;

    private Detached(Node<A> node, @Nullable StopSignal interruption, Waiting waiting) {
        this.node = node;
        this.interruption = interruption;
        this.waiting = waiting;
    }

    static <A> Node<A> node(Node<A> node) {
        return Nodes.source(() -> new Detached<>(node, null, Waiting.IGNORED));
    }

    /// When `interruption` fires, `node` is cancelled and this ends. What it had written by then still arrives.
    public static <A> Node<A> until(StopSignal interruption, Waiting waiting, Node<A> node) {
        return Nodes.source(() -> new Detached<>(node, interruption, waiting));
    }

    /// Whether [#until] ended with `done` because it cancelled its node.
    public static boolean wasInterrupted(@Nullable Object done) {
        return done instanceof Cancellation;
    }

    @Override
    protected void produce() throws InterruptedException {
        if (run.halted()) {
            return;
        }
        Writer writer = fork != null ? fork : startFork();
        waiting.began();
        reply(true);
        unanswered = messages.take();
        waiting.ended(unanswered instanceof Wrote<A> wrote && wrote.elements);
        switch (unanswered) {
            case Wrote<A> wrote -> {
                run.deferOpening(wrote.written, next);
                pause();
            }
            case Starved<A> _ -> {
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

    private Writer startFork() {
        Writer writer = new Writer();
        writer.start(run.fiber, node);
        fork = writer;
        Runnable stopListening = interruption == null ? () -> {} : interruption.onFire(writer::requestCancel);
        run.onClose(() -> {
            waiting.closed();
            stopListening.run();
            if (fork != null) {
                close(writer);
            }
        });
        return writer;
    }

    private void reply(boolean goOn) {
        switch (unanswered) {
            case Wrote<A> wrote -> wrote.reply.fire(goOn);
            case Starved<A> starved -> starved.reply.fire(true);
            case Ended<A> _ -> {}
            case null -> {}
        }
        unanswered = null;
    }

    private void close(Writer writer) {
        boolean cancel = !(unanswered instanceof Wrote) || run.failure instanceof Cancellation;
        if (cancel) {
            writer.requestCancel();
        }
        closeCause = run.failure;
        run.fiber.waitMasked(() -> {
            while (!(unanswered instanceof Ended)) {
                reply(cancel);
                unanswered = messages.take();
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
            run.nestIn(Detached.this.run);
        }

        @Override
        public boolean accept(A element) {
            return send(Nodes.single(element), true);
        }

        @Override
        public boolean acceptAll(Chunk<A> chunk, int from) {
            return send(Nodes.chunk(chunk.drop(from)), true);
        }

        @Override
        protected boolean idle() {
            return send(Nodes.idle(), false);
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

        private boolean send(Node<A> written, boolean elements) {
            Signal<Boolean> reply = new Signal<>(run.fiber);
            run.fiber.waitMasked(() -> run.fiber.as(Fiber.Activity.HELD_BACK, () -> {
                messages.offer(new Wrote<>(written, elements, reply));
                reply.await();
            }));
            if (!reply.value()) {
                run.abortLater(closeCause);
                return false;
            }
            return !run.halted();
        }
    }
}
