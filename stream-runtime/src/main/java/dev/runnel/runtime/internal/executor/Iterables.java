package dev.runnel.runtime.internal.executor;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.internal.check.Check;
import dev.runnel.runtime.internal.fiber.Fiber;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.List;
import java.util.Set;

/// Iterables and iterators as nodes.
public final class Iterables {
    private static final Template ITERATING = new Template(MethodHandles.lookup(), Iterating.class);

    /// Copies of their own, in which no other kind of iterator slows a list's down.
    private static final Template ITERATING_A_LIST = new Template(MethodHandles.lookup(), Iterating.class);

    /// Any other list, even a view from the JDK, might compute its elements as they are read or allow changes
    /// meanwhile, so reading ahead would show.
    private static final Set<Class<?>> PLAIN_LISTS = Set.copyOf(List.of(
            ArrayList.class,
            new ArrayList<>().subList(0, 0).getClass(),
            Arrays.asList().getClass(),
            List.of().getClass(),
            List.of(0).getClass()));

    private Iterables() {}

    /// Iterates `elements` anew in each run.
    public static <A> Node<A> of(Iterable<? extends A> elements, String operator) {
        if (elements instanceof Chunk<? extends A> chunk) {
            return Nodes.chunk(Chunk.copyOf(chunk));
        }
        if (elements instanceof List<? extends A> list && PLAIN_LISTS.contains(list.getClass())) {
            return Nodes.within((_, next) -> next.hasCallback
                    ? ITERATING_A_LIST.<A>source(null, list.iterator(), operator)
                    : Nodes.source(() -> new Copying<>(list, operator)));
        }
        return Nodes.suspend(() -> once(elements.iterator(), operator));
    }

    public static <A> Node<A> once(Iterator<? extends A> elements, String operator) {
        return ITERATING.source(null, elements, operator);
    }

    static final class Iterating<A> extends Source<A> {
        private final Iterator<A> elements;
        private final String operator;

        Iterating(Iterator<A> elements, String operator) {
            this.elements = elements;
            this.operator = operator;
        }

        @Override
        protected void produce() {
            // In locals, since each check for cancellation makes the JIT read fields again.
            Iterator<A> rest = elements;
            Step<A, ?> target = next;
            Fiber fiber = run.fiber;
            while (!fiber.mustStop()) {
                if (!rest.hasNext()) {
                    return;
                }
                if (!target.accept(Check.produced(rest.next(), operator))) {
                    break;
                }
            }
            pause();
        }
    }

    private static final class Copying<A> extends Source<A> {
        private final List<? extends A> list;
        private final String operator;
        private final int size;
        private int index;

        Copying(List<? extends A> list, String operator) {
            this.list = list;
            this.operator = operator;
            this.size = list.size();
        }

        @Override
        protected void produce() {
            while (!run.halted()) {
                if (list.size() != size) {
                    throw new ConcurrentModificationException("the list of " + operator + " changed while it was read");
                }
                if (index == size) {
                    return;
                }
                if (!next.acceptAll(nextChunk(), 0)) {
                    pause();
                    return;
                }
            }
        }

        private Chunk<A> nextChunk() {
            List<? extends A> part = list.subList(index, index + Math.min(Chunk.DEFAULT_SIZE, size - index));
            Chunk<A> chunk;
            try {
                chunk = Chunk.copyOf(part);
            } catch (NullPointerException _) {
                Check.produced(part.getFirst(), operator);
                chunk = Chunk.copyOf(part.subList(0, part.indexOf(null))); // what came before the null is due first
            }
            index += chunk.size();
            return chunk;
        }
    }
}
