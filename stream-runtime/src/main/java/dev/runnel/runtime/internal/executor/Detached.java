package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.internal.fiber.Baton;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.StopSignal;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Runs a node on a fork, in lockstep with its consumer: for blocking code that has to be pulled, and for an upstream
/// that may be interrupted while its consumer may not.
///
/// The two take turns, by a [Baton]. The fork sends a message and waits for the answer; the consumer
/// answers when it wants more, and waits for the next message. A write is not cancelled half-way. A consumer that stops
/// or fails says so before it answers, so the node closes as it would on one thread. `Ended` is always the last
/// message, and the consumer always takes it.
public final class Detached<A> extends Source<A> {
    /// What cancels the fork from outside. It hears, on the consumer's thread, when that waits for the fork.
    public interface Limit {
        /// Whether the fork is only dismissed. Asked when the limit is reached.
        default boolean isGentle() {
            return reason() == null;
        }

        /// The failure that the fork is cancelled for, if there is one.
        @Nullable
        Throwable reason();

        default void began() {}

        /// The fork has sent something; perhaps only word that it is idle.
        default void ended(boolean withElements) {}

        default void closed() {}
    }

    private sealed interface Message<A> {}

    /// The fork waits until `written` has been handled.
    private record Wrote<A>(Node<A> written, boolean elements) implements Message<A> {}

    /// The fork, or one of its own, waits until the consumer has been pushed more input.
    private record Starved<A>() implements Message<A> {}

    private record Ended<A>() implements Message<A> {}

    private final Node<A> node;
    private final @Nullable StopSignal interruption;
    private final Limit limit;

    /// Null before the start and after the end.
    private @Nullable Writer fork;

    private @Nullable Message<A> unanswered;

    private Detached(Node<A> node, @Nullable StopSignal interruption, Limit limit) {
        this.node = node;
        this.interruption = interruption;
        this.limit = limit;
    }

    static <A> Node<A> node(Node<A> node) {
        return Nodes.source(() -> new Detached<>(node, null, () -> null));
    }

    /// When `interruption` fires, `node` is cancelled and this ends. What it had written by then still arrives.
    public static <A> Node<A> until(StopSignal interruption, Limit limit, Node<A> node) {
        return Nodes.source(() -> new Detached<>(node, interruption, limit));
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
        limit.began();
        exchange(writer.baton);
        limit.ended(unanswered instanceof Wrote<A> wrote && wrote.elements);
        switch (Objects.requireNonNull(unanswered)) {
            case Wrote<A> wrote -> {
                run.deferOpening(wrote.written, next);
                pause();
            }
            case Starved<A> _ -> {
                run.suspended = !run.outlet.awaitInput(run.fiber);
                pause();
            }
            case Ended<A> _ -> {
                fork = null;
                if (isInterrupted() && writer.run.failure instanceof Cancellation) {
                    writer.joinCancelled(run, () -> {});
                    Losses.note(run, reasonForLossOf(writer));
                    run.done = writer.run.failure;
                } else {
                    run.done = writer.join(run);
                }
            }
        }
    }

    private Writer startFork() {
        Writer writer = new Writer();
        writer.start(run, node);
        fork = writer;
        Runnable stopListening = interruption == null
                ? () -> {}
                : interruption.onFire(() -> writer.fiber().cancel(limit.isGentle()));
        run.onClose(() -> {
            // The limit holds until the fork has gone, which after a dismissal may take long.
            if (fork != null) {
                close(writer);
            }
            limit.closed();
            stopListening.run();
        });
        return writer;
    }

    private void exchange(Baton<Message<A>> baton) throws InterruptedException {
        if (unanswered != null) {
            unanswered = null;
            baton.answer();
        }
        unanswered = baton.receive(run.fiber);
    }

    private void close(Writer writer) {
        if (!(unanswered instanceof Wrote) || run.failure instanceof Cancellation) {
            writer.fiber().cancel(run.isContent());
        } else {
            writer.closing = true;
            writer.closeCause = run.failure;
        }
        writer.joinCancelled(run, () -> {
            while (!(unanswered instanceof Ended)) {
                exchange(writer.baton);
            }
        });
        if (run.isContent()) {
            Optional.ofNullable(reasonForLossOf(writer)).ifPresent(run::addLoss);
        }
    }

    private boolean isInterrupted() {
        return interruption != null && interruption.isFired();
    }

    private @Nullable Throwable reasonForLossOf(Writer writer) {
        return isInterrupted() && Losses.endedInCancelledWork(writer.run) ? limit.reason() : null;
    }

    /// It has all that the fork reads in a turn, so that the consumer's writes do not take its cache lines away.
    private final class Writer extends Fork<A> {
        final Baton<Message<A>> baton = new Baton<>();
        private final AtomicInteger askers = new AtomicInteger();
        private final Handoff<Boolean> nextAsker = new Handoff<>();

        /// The consumer wants no more, because of `closeCause` or, if that is null, because it has had enough.
        /// The answer publishes both.
        boolean closing;

        @Nullable
        Throwable closeCause;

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
        boolean awaitInput(Fiber reader) {
            ask(reader, new Starved<>(), Fiber.Activity.WAITING);
            return true;
        }

        @Override
        protected void ended() {
            baton.send(new Ended<>());
        }

        /// The input may be read by a fork of the node's own, so askers take the baton in the order of their
        /// arrival.
        private void ask(Fiber asker, Message<A> message, Fiber.Activity activity) {
            if (askers.getAndIncrement() > 0) {
                asker.waitMasked(() -> asker.as(activity, nextAsker::take));
            }
            baton.ask(asker, message, activity);
            if (askers.decrementAndGet() > 0) {
                asker.waitMasked(() -> nextAsker.offer(true));
            }
        }

        private boolean send(Node<A> written, boolean elements) {
            ask(run.fiber, new Wrote<>(written, elements), Fiber.Activity.HELD_BACK);
            if (closing) {
                run.abortLater(closeCause);
                return false;
            }
            return !run.halted();
        }
    }
}
