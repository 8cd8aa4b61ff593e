package dev.runnel.bench.library;

import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

final class MutinyStreams extends OtherStreams<Multi<Integer>> {
    @Override
    List<Supplier<Multi<Integer>>> sources() {
        return List.of(
                () -> Multi.createFrom().range(0, SIZE),
                () -> Multi.createFrom().iterable(NUMBERS),
                () -> Multi.createFrom()
                        .<Integer, Integer>generator(() -> 0, (n, out) -> {
                            out.emit(n);
                            return n + 1;
                        })
                        .select()
                        .first(SIZE),
                () -> Multi.createFrom()
                        .<Integer>emitter(
                                out -> {
                                    for (int n = 0; n < SIZE; n++) {
                                        out.emit(n);
                                    }
                                    out.complete();
                                },
                                BackPressureStrategy.BUFFER));
    }

    @Override
    List<UnaryOperator<Multi<Integer>>> elementWise() {
        return List.of(s -> s.map(n -> n + 7), s -> s.filter(n -> n % 5 != 0));
    }

    @Override
    List<UnaryOperator<Multi<Integer>>> operators() {
        return List.of(
                s -> s.concatMap(n -> n % 2 == 0
                        ? Multi.createFrom().item(n)
                        : Multi.createFrom().range(n, n + 3)),
                s -> s.onItem().transformToIterable(n -> List.of(n, n, n)),
                s -> Multi.createBy()
                        .combining()
                        .streams(s, Multi.createFrom().range(0, SIZE))
                        .using(Integer::sum),
                s -> s.group().intoLists().of(4).map(List::size),
                s -> s.onItem().scan(() -> 0, Integer::sum));
    }

    @Override
    void drain(Multi<Integer> stream, Checksum sum) {
        stream.subscribe().with(sum::add);
    }
}
