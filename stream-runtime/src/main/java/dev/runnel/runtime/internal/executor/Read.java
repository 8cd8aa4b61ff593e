package dev.runnel.runtime.internal.executor;

import java.lang.invoke.MethodHandles;
import java.util.Objects;

/// Writes what is in an [Inbox], and ends as it does. Elements that are not asked for stay there, for the next reader.
final class Read {
    private static final Template TEMPLATE = new Template(MethodHandles.lookup(), Reading.class);

    private static final Node<?> INPUT = new Node<>() {
        @Override
        Node<?> open(Executor run, Step<Object, ?> next) {
            return from(next.input());
        }
    };

    private Read() {}

    /// The input of the channel that this is part of.
    static Node<?> input() {
        return INPUT;
    }

    static <A> Node<A> from(Inbox<A> inbox) {
        return TEMPLATE.source(null, inbox);
    }

    static final class Reading<A> extends Source<A> {
        private final Inbox<A> inbox;

        Reading(Inbox<A> inbox) {
            this.inbox = inbox;
        }

        @Override
        protected void produce() {
            inbox.waiting = null;
            while (!run.halted()) {
                if (inbox.isEmpty() && inbox.hasEnded()) {
                    run.done = inbox.ending();
                    return;
                }
                if (!(inbox.isEmpty() ? refill() : pass())) {
                    pause();
                    return;
                }
            }
        }

        @Override
        void close(Executor run) {
            inbox.readersFailure = run.failure;
        }

        private boolean pass() {
            long count = next.appetite();
            return count > 1 ? inbox.pass(next, count) : next.accept(Objects.requireNonNull(inbox.poll()));
        }

        private boolean refill() {
            if (inbox.writer != null) {
                return inbox.writer.advance(run) || next.announceIdle();
            }
            if (inbox.idleDue) {
                inbox.idleDue = false;
                return next.announceIdle();
            }
            if (run.outlet.awaitInput(run.fiber)) {
                return true;
            }
            inbox.waiting = next;
            run.suspended = true;
            return false;
        }
    }
}
