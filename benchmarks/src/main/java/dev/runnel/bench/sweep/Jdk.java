package dev.runnel.bench.sweep;

import dev.runnel.runtime.Pair;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Gatherer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/// What the rows need of JDK streams, whose class has the name of Runnel's, and the usual ways to write the operators
/// that they lack.
final class Jdk {
    private Jdk() {}

    static <A> Stream<A> empty() {
        return Stream.empty();
    }

    static <A> Stream<A> of(A element) {
        return Stream.of(element);
    }

    static <A> Stream<A> of(A first, A second) {
        return Stream.of(first, second);
    }

    static Stream<Integer> range(int from, int until) {
        return IntStream.range(from, until).boxed();
    }

    static <A> Stream<A> concat(Stream<A> first, Stream<A> second) {
        return Stream.concat(first, second);
    }

    static <A> Stream<A> from(Iterator<A> elements) {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(elements, Spliterator.ORDERED), false);
    }

    /// Runs it, and gives no result.
    static Stream<?> forEach(Stream<Integer> stream, Consumer<Integer> action) {
        stream.forEach(action);
        return Stream.empty();
    }

    static Stream<?> zipAll(Stream<Integer> left, Stream<Integer> right) {
        Iterator<Integer> rest = right.iterator();
        return Stream.concat(
                left.map(x -> new Pair<>(x, rest.hasNext() ? rest.next() : 0)),
                from(rest).map(y -> new Pair<>(0, y)));
    }

    static Stream<Integer> interleave(Stream<Integer> left, Stream<Integer> right) {
        Iterator<Integer> rest = right.iterator();
        Stream<Integer> inTurn = left.mapMulti((x, out) -> {
            out.accept(x);
            if (rest.hasNext()) {
                out.accept(rest.next());
            }
        });
        return Stream.concat(inTurn, from(rest));
    }

    /// Groups that end before each element for which `cuts` holds. That one starts the next group if it is `kept`.
    static Gatherer<Integer, ?, List<Integer>> groups(Predicate<Integer> cuts, boolean kept) {
        class Open {
            List<Integer> group = new ArrayList<>();
        }
        return Gatherer.<Integer, Open, List<Integer>>ofSequential(
                Open::new,
                Gatherer.Integrator.ofGreedy((open, x, out) -> {
                    if (!cuts.test(x)) {
                        open.group.add(x);
                        return true;
                    }
                    List<Integer> full = open.group;
                    open.group = new ArrayList<>();
                    if (kept) {
                        open.group.add(x);
                    }
                    return out.push(full);
                }),
                (open, out) -> {
                    if (!open.group.isEmpty()) {
                        out.push(open.group);
                    }
                });
    }

    static Gatherer<Integer, ?, Pair<Integer, Optional<Integer>>> withNext() {
        class Held {
            @Nullable
            Integer element;
        }
        return Gatherer.<Integer, Held, Pair<Integer, Optional<Integer>>>ofSequential(
                Held::new,
                Gatherer.Integrator.ofGreedy((held, x, out) -> {
                    Integer previous = held.element;
                    held.element = x;
                    return previous == null || out.push(new Pair<>(previous, Optional.of(x)));
                }),
                (held, out) -> {
                    if (held.element != null) {
                        out.push(new Pair<>(held.element, Optional.empty()));
                    }
                });
    }
}
