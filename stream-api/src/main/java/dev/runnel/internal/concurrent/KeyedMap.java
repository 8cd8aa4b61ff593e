package dev.runnel.internal.concurrent;

import dev.runnel.internal.Mapping;
import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.executor.Nodes;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An [OrderedMap] in which a task is ready only when the one before it with the same key has finished.
final class KeyedMap<A, B> extends OrderedMap<KeyedMap.Keyed<A, B>, B> {
    /// Wide enough that a run of equal keys seldom hides the other keys behind it.
    private static final int LEAST_WINDOW = 1024;

    record Keyed<A, B>(A element, Key<A, B> key) {}

    static final class Key<A, B> {
        private final Object value;

        /// How many of the recent elements have it. Used by upstream's thread alone.
        private int uses;

        /// Its last task, if that is not finished. Guarded by the lock.
        private @Nullable Task<Keyed<A, B>, B> last;

        Key(Object value) {
            this.value = value;
        }
    }

    private KeyedMap(Crew<B> crew, int limit, long window, ThrowingFunction<? super A, ? extends B> function) {
        super(crew, limit, window, keyed -> function.apply(keyed.element));
    }

    static <A, B> Node<B> node(
            Node<A> upstream,
            int limit,
            ThrowingFunction<? super A, ?> key,
            ThrowingFunction<? super A, ? extends B> function) {
        long window = Math.max(8L * limit, LEAST_WINDOW);
        return Nodes.suspend(() -> node(
                upstream.via(Mapping.<A, Keyed<A, B>>map(keying(key, window), "mapParByKey")),
                "mapParByKey",
                crew -> new KeyedMap<>(crew, limit, window, function)));
    }

    /// Looks keys up on upstream's thread, so that no user code runs under the lock. An element that is more than a
    /// window behind has been delivered, so its key can be forgotten.
    private static <A, B> ThrowingFunction<A, Keyed<A, B>> keying(ThrowingFunction<? super A, ?> keyOf, long window) {
        Map<Object, Key<A, B>> keys = new HashMap<>();
        ArrayDeque<Key<A, B>> recent = new ArrayDeque<>();
        return element -> {
            Key<A, B> key = keys.computeIfAbsent(
                    Check.produced(keyOf.apply(element), "the key function of mapParByKey"), Key::new);
            key.uses++;
            recent.addLast(key);
            if (recent.size() > window) {
                Key<A, B> old = recent.removeFirst();
                if (--old.uses == 0) {
                    keys.remove(old.value);
                }
            }
            return new Keyed<>(element, key);
        };
    }

    @Override
    void schedule(Task<Keyed<A, B>, B> task) {
        Key<A, B> key = task.input.key;
        if (key.last == null) {
            ready(task);
        } else {
            key.last.nextOfKey = task;
        }
        key.last = task;
    }

    @Override
    void finished(Task<Keyed<A, B>, B> task) {
        Task<Keyed<A, B>, B> following = task.nextOfKey;
        super.finished(task);
        if (following != null && following.index < cutoff) {
            ready(following);
            return;
        }
        for (; following != null; following = following.nextOfKey) {
            super.finished(following);
        }
        task.input.key.last = null;
    }
}
