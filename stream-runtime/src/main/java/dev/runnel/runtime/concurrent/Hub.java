package dev.runnel.runtime.concurrent;

import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.buffer.Buffer;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Publish and subscribe: each subscriber gets, in one common order, what is published after it subscribed, and then
/// the ending. Each has a queue of its own with the hub's [BufferStrategy].
///
/// The lock guards the subscribers and the ending, and is held while an element goes to all of them. Nobody waits
/// under it. Only a publisher fills a queue, so one that has room keeps it until the lock is released.
public final class Hub<A> {
    private final BufferStrategy strategy;
    private final Set<StreamQueue<A>> subscribers = new LinkedHashSet<>();
    private @Nullable Consumer<StreamQueue<A>> ending;

    /// Every queue, present or future, can take at least this many elements without a wait.
    private int slack;

    /// Creates a hub without subscribers.
    public Hub(BufferStrategy strategy) {
        this.strategy = Check.notNull(strategy, "strategy");
    }

    /// Returns a queue that receives what is published from now on. End it to unsubscribe.
    public synchronized StreamQueue<A> subscribe() {
        StreamQueue<A> queue = new StreamQueue<>(strategy, this::unsubscribe);
        if (ending == null) {
            subscribers.add(queue);
        } else {
            ending.accept(queue);
        }
        return queue;
    }

    /// Gives `element` to every subscriber or, if it is interrupted, to none. Under `BufferStrategy.suspend` it
    /// waits until all have room. Returns false if the hub has ended.
    public boolean publish(A element) throws InterruptedException {
        return publishAll(Chunk.of(element));
    }

    /// As [#publish] for each of `elements` in turn, but faster. If it is interrupted, or the hub ends meanwhile,
    /// every subscriber has got the same first part of them.
    public boolean publishAll(Collection<? extends A> elements) throws InterruptedException {
        Chunk<A> rest = Chunk.copyOf(Check.notNull(elements, "elements"));
        while (true) {
            Buffer<A> full;
            synchronized (this) {
                if (ending != null) {
                    return false;
                }
                full = slack == 0 ? measureSlack() : null;
                Chunk<A> fitting = rest.take(slack);
                slack -= fitting.size();
                for (StreamQueue<A> queue : subscribers) {
                    queue.buffer.putAll(fitting, null, null);
                }
                if (fitting.size() == rest.size()) {
                    return true;
                }
                rest = rest.drop(fitting.size());
            }
            if (full != null) {
                full.awaitRoom(Fiber.current());
            }
        }
    }

    /// Ends every subscription after the elements in it, and every later one at once. Only the first ending counts.
    public void end() {
        endWith(StreamQueue::end);
    }

    /// As [#end], with a failure.
    public void fail(Exception failure) {
        Check.notNull(failure, "failure");
        endWith(queue -> queue.fail(failure));
    }

    /// How many subscribers it has.
    public synchronized int subscriberCount() {
        return subscribers.size();
    }

    /// Returns a buffer that has none.
    private @Nullable Buffer<A> measureSlack() {
        slack = strategy.capacity();
        for (StreamQueue<A> queue : subscribers) {
            slack = Math.min(slack, queue.buffer.slack());
            if (slack == 0) {
                return queue.buffer;
            }
        }
        return null;
    }

    private synchronized void endWith(Consumer<StreamQueue<A>> end) {
        if (ending == null) {
            ending = end;
            List.copyOf(subscribers).forEach(end);
        }
    }

    private synchronized void unsubscribe(StreamQueue<A> queue) {
        subscribers.remove(queue);
    }
}
