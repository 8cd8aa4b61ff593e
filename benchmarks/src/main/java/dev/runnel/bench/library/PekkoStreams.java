package dev.runnel.bench.library;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.pekko.NotUsed;
import org.apache.pekko.stream.javadsl.Source;

final class PekkoStreams extends OtherStreams<Source<Integer, NotUsed>> {
    @Override
    List<Supplier<Source<Integer, NotUsed>>> sources() {
        return List.of(
                () -> Source.range(0, SIZE - 1),
                () -> Source.from(NUMBERS),
                () -> Source.iterate(0, n -> n + 1).take(SIZE),
                () -> Source.fromIterator(() -> IntStream.range(0, SIZE).iterator()));
    }

    @Override
    List<UnaryOperator<Source<Integer, NotUsed>>> elementWise() {
        return List.of(s -> s.map(n -> n + 7), s -> s.filter(n -> n % 5 != 0));
    }

    @Override
    List<UnaryOperator<Source<Integer, NotUsed>>> operators() {
        return List.of(
                s -> s.flatMapConcat(n -> n % 2 == 0 ? Source.single(n) : Source.range(n, n + 2)),
                s -> s.mapConcat(n -> List.of(n, n, n)),
                s -> s.zipWith(Source.range(0, SIZE - 1), Integer::sum),
                s -> s.grouped(4).map(List::size),
                s -> s.scan(0, Integer::sum));
    }

    @Override
    void drain(Source<Integer, NotUsed> stream, Checksum sum) {
        stream.runForeach(sum::add, Pekko.SYSTEM).toCompletableFuture().join();
    }
}
