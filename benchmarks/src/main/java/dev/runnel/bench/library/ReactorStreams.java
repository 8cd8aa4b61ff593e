package dev.runnel.bench.library;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.FluxSink.OverflowStrategy;

final class ReactorStreams extends OtherStreams<Flux<Integer>> {
    @Override
    List<Supplier<Flux<Integer>>> sources() {
        return List.of(
                () -> Flux.range(0, SIZE),
                () -> Flux.fromIterable(NUMBERS),
                () -> Flux.<Integer, Integer>generate(() -> 0, (n, out) -> {
                            out.next(n);
                            return n + 1;
                        })
                        .take(SIZE),
                () -> Flux.<Integer>push(
                        out -> {
                            for (int n = 0; n < SIZE; n++) {
                                out.next(n);
                            }
                            out.complete();
                        },
                        OverflowStrategy.BUFFER));
    }

    @Override
    List<UnaryOperator<Flux<Integer>>> elementWise() {
        return List.of(s -> s.map(n -> n + 7), s -> s.filter(n -> n % 5 != 0));
    }

    @Override
    List<UnaryOperator<Flux<Integer>>> operators() {
        return List.of(
                s -> s.concatMap(n -> n % 2 == 0 ? Flux.just(n) : Flux.range(n, 3)),
                s -> s.flatMap(n -> n % 2 == 0 ? Flux.just(n) : Flux.range(n, 3)),
                s -> s.concatMapIterable(n -> List.of(n, n, n)),
                s -> s.zipWith(Flux.range(0, SIZE), Integer::sum),
                s -> s.buffer(4).map(List::size),
                s -> s.scan(0, Integer::sum));
    }

    @Override
    void drain(Flux<Integer> stream, Checksum sum) {
        stream.subscribe(sum::add);
    }
}
