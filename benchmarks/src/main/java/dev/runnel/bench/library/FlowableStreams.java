package dev.runnel.bench.library;

import io.reactivex.rxjava3.core.BackpressureStrategy;
import io.reactivex.rxjava3.core.Flowable;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

final class FlowableStreams extends OtherStreams<Flowable<Integer>> {
    @Override
    List<Supplier<Flowable<Integer>>> sources() {
        return List.of(
                () -> Flowable.range(0, SIZE),
                () -> Flowable.fromIterable(NUMBERS),
                () -> Flowable.<Integer, Integer>generate(() -> 0, (n, out) -> {
                            out.onNext(n);
                            return n + 1;
                        })
                        .take(SIZE),
                () -> Flowable.<Integer>create(
                        out -> {
                            for (int n = 0; n < SIZE; n++) {
                                out.onNext(n);
                            }
                            out.onComplete();
                        },
                        BackpressureStrategy.BUFFER));
    }

    @Override
    List<UnaryOperator<Flowable<Integer>>> elementWise() {
        return List.of(s -> s.map(n -> n + 7), s -> s.filter(n -> n % 5 != 0));
    }

    @Override
    List<UnaryOperator<Flowable<Integer>>> operators() {
        return List.of(
                s -> s.concatMap(n -> n % 2 == 0 ? Flowable.just(n) : Flowable.range(n, 3)),
                s -> s.flatMap(n -> n % 2 == 0 ? Flowable.just(n) : Flowable.range(n, 3)),
                s -> s.concatMapIterable(n -> List.of(n, n, n)),
                s -> s.zipWith(Flowable.range(0, SIZE), Integer::sum),
                s -> s.buffer(4).map(List::size),
                s -> s.scan(0, Integer::sum));
    }

    @Override
    void drain(Flowable<Integer> stream, Checksum sum) {
        stream.subscribe(sum::add);
    }
}
