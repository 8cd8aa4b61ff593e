package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.watch.Place;
import org.jspecify.annotations.Nullable;

/// Runs sinks, one at a time, that a step feeds by hand. Its methods throw the sink's failure.
public final class SinkRun<A, R extends @Nullable Object> {
    private final Executor run;
    private final @Nullable Place place;
    private final Chunk.Builder<A> leftovers = Chunk.builder();
    private Feed<A, A> feed;

    /// Whatever sink is running is closed when the stack of `owner` comes back to where it is now.
    public SinkRun(Step<?, ?> owner) {
        this.run = owner.run;
        this.place = owner.place;
        this.feed = new Feed<>(run, Nodes.empty(), null);
        run.onClose(() -> feed.abort(run));
    }

    /// Starts `sink`. Any earlier one must have finished.
    public SinkRun<A, R> start(Node<A> sink) {
        feed = new Feed<>(run, sink, null);
        feed.place = place;
        settle();
        return this;
    }

    public boolean isFinished() {
        return feed.written.hasEnded();
    }

    boolean hasSucceeded() {
        return isFinished() && feed.run.failure == null;
    }

    /// Gives `element` to a sink that is not finished, and tells whether it wants more.
    public boolean offer(A element) {
        if (feed.offer(element)) {
            return true;
        }
        settle();
        return !isFinished();
    }

    public void idle() {
        feed.offerIdle();
        settle();
    }

    /// Ends the sink's input, which finishes it.
    public void end() {
        feed.input.end(null, null);
        settle();
    }

    /// Ends the sink's input with `failure`, and attaches to that whatever else the sink throws.
    public void fail(Exception failure) {
        feed.input.end(null, failure);
        try {
            settle();
        } catch (Exception thrown) {
            Failures.combine(failure, thrown);
        }
    }

    public R result() {
        return DoneValues.<R>cast(feed.written.ending());
    }

    /// Takes what a finished sink was given and did not consume.
    public Chunk<A> leftovers() {
        leftovers.addAll(feed.input.drain());
        return leftovers.build();
    }

    private void settle() {
        while (feed.awaitOutput()) {
            leftovers.addAll(feed.written.drain());
        }
        feed.written.ending();
    }
}
