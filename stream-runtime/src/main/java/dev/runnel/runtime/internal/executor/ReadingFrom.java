package dev.runnel.runtime.internal.executor;

/// Gives the channels upstream of it another input, and passes their output on untouched.
final class ReadingFrom<A> extends PassingStep<A> implements Binding {
    private final Inbox<?> inbox;

    ReadingFrom(Inbox<?> inbox) {
        this.inbox = inbox;
    }

    @Override
    public Inbox<?> inbox() {
        return inbox;
    }
}
