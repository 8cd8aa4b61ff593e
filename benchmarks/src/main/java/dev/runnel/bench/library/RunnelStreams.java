package dev.runnel.bench.library;

import dev.runnel.Stream;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

final class RunnelStreams extends OtherStreams<Stream<Integer>> {
    @Override
    List<Supplier<Stream<Integer>>> sources() {
        return List.of(
                () -> Stream.range(0, SIZE),
                () -> Stream.fromIterable(NUMBERS),
                () -> Stream.iterate(0, n -> n + 1).take(SIZE),
                () -> Stream.<Integer>generate(out -> {
                    for (int n = 0; n < SIZE; n++) {
                        out.write(n);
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
                s -> s.flatMap(n -> n % 2 == 0 ? Stream.of(n) : Stream.range(n, n + 3)),
                s -> s.mapConcat(n -> List.of(n, n, n)),
                s -> s.zipWith(Stream.range(0, SIZE), Integer::sum),
                s -> s.grouped(4).map(List::size),
                s -> s.scan(0, Integer::sum));
    }

    @Override
    void drain(Stream<Integer> stream, Checksum sum) {
        stream.runForEach(sum::add);
    }
}
