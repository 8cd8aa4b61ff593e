package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import org.jspecify.annotations.Nullable;

/// Any node as a step: upstream's elements are pushed into a [Feed], and what it writes goes on downstream.
final class PushStep<A, B> extends EndingStep<A, B> {
    private final Node<B> node;

    @SuppressWarnings("NullAway.Init")
    private Feed<A, B> feed;

    PushStep(Node<B> node) {
        this.node = node;
    }

    @Override
    protected boolean start() throws Exception {
        feed = new Feed<>(run, node, next);
        feed.closeWithPuller();
        return super.start() && pump();
    }

    @Override
    public boolean accept(A element) {
        return feed.offer(element) || pump();
    }

    @Override
    public boolean acceptAll(Chunk<A> chunk, int from) {
        feed.input.putAll(chunk, from);
        return pump();
    }

    @Override
    protected boolean idle() {
        feed.offerIdle();
        return pump();
    }

    @Override
    protected void end(@Nullable Object done) {
        feed.input.end(done, null);
        pump();
    }

    @Override
    protected void upstreamFailed(Exception failure) {
        feed.input.end(null, failure);
        pump();
    }

    @Override
    protected void carryOn() {
        pump();
    }

    private boolean pump() {
        try {
            while (feed.awaitOutput()) {
                if (!feed.written.pass(next, Long.MAX_VALUE)) {
                    return pause();
                }
            }
            if (!feed.written.hasEnded()) {
                return true;
            }
            Object done = feed.written.ending();
            return (feed.input.hasEnded() && feed.input.isEmpty()) ? thenEndWith(done) : stop(done);
        } catch (Exception e) {
            return fail(e);
        }
    }
}
