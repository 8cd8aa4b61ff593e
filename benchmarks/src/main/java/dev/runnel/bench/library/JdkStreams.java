package dev.runnel.bench.library;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;

final class JdkStreams extends OtherStreams<Stream<Integer>> {
    @Override
    List<Supplier<Stream<Integer>>> sources() {
        return List.of(
                () -> IntStream.range(0, SIZE).boxed(),
                () -> NUMBERS.stream(),
                () -> Stream.iterate(0, n -> n + 1).limit(SIZE),
                () -> Stream.of(SIZE).<Integer>mapMulti((count, out) -> {
                    for (int n = 0; n < count; n++) {
                        out.accept(n);
                    }
                }));
    }

    @Override
    List<UnaryOperator<Stream<Integer>>> elementWise() {
        return List.of(s -> s.map(n -> n + 7), s -> s.filter(n -> n % 5 != 0));
    }

    @Override
    List<UnaryOperator<Stream<Integer>>> operators() {
        return List.of(
                s -> s.flatMap(n ->
                        n % 2 == 0 ? Stream.of(n) : IntStream.range(n, n + 3).boxed()),
                s -> s.<Integer>mapMulti((n, out) -> List.of(n, n, n).forEach(out)),
                s -> {
                    Iterator<Integer> left = s.iterator();
                    return Stream.iterate(0, _ -> left.hasNext(), n -> n + 1).map(n -> n + left.next());
                },
                s -> s.gather(Gatherers.windowFixed(4)).map(List::size),
                s -> s.gather(Gatherers.scan(() -> 0, Integer::sum)));
    }

    @Override
    void drain(Stream<Integer> stream, Checksum sum) {
        stream.forEach(sum::add);
    }
}
