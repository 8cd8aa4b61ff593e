package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.internal.fiber.Fiber;
import org.jspecify.annotations.Nullable;

/// A cursor whose node is pushed its input, and is suspended too when it has read all there is.
final class Feed<A, B> extends Cursor<B> {
    final Inbox<A> input = new Inbox<>(null);
    private boolean starved;

    Feed(Executor pusher, Node<B> node, @Nullable Step<?, ?> served) {
        super(pusher, node, served);
    }

    /// Returns true if the node has dealt with `element` and wants the next. Otherwise call [#awaitOutput].
    boolean offer(A element) {
        Step<A, ?> reader = input.waiting;
        if (reader == null) {
            input.put(element);
            return false;
        }
        workFor(puller);
        input.position++;
        if (reader.accept(element)) {
            return true;
        }
        input.waiting = null;
        return false;
    }

    /// Tells a waiting reader that upstream is about to wait. Call [#awaitOutput] next.
    void offerIdle() {
        workFor(puller);
        input.idleDue = input.waiting == null;
        if (input.waiting != null && !input.waiting.announceIdle()) {
            input.waiting = null;
        }
    }

    /// Runs the node until there is something in [#written] (true), or until it has ended or wants more input.
    boolean awaitOutput() {
        starved = false;
        while (written.isEmpty() && !written.hasEnded() && !starved) {
            advance(puller);
        }
        return !written.isEmpty();
    }

    @Override
    public Inbox<?> inbox() {
        return input;
    }

    @Override
    boolean awaitInput(Fiber reader) {
        if (!reader.equals(run.fiber)) {
            throw new IllegalStateException("this channel cannot wait for its input on a fork");
        }
        starved = true;
        return false;
    }
}
