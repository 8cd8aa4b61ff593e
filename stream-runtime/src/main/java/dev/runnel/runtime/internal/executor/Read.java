package dev.runnel.runtime.internal.executor;

/// Writes what is in an [Inbox], and ends as it does. Elements that are not asked for stay there, for the next reader.
final class Read<A> extends Source<A> {
    private static final Node<?> INPUT = new Node<>() {
        @Override
        Node<?> open(Executor run, Step<Object, ?> next) {
            return from(next.input());
        }
    };

    private final Inbox<A> inbox;

    private Read(Inbox<A> inbox) {
        this.inbox = inbox;
    }

    /// The input of the channel that this is part of.
    static Node<?> input() {
        return INPUT;
    }

    static <A> Node<A> from(Inbox<A> inbox) {
        return Nodes.source(() -> new Read<>(inbox));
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

    private boolean pass() {
        return next.readsChunks() ? inbox.passMany(next) : inbox.passOne(next);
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
