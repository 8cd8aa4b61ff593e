package dev.runnel.bench.library;

import io.reactivex.rxjava3.core.Observable;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

final class ObservableStreams extends OtherStreams<Observable<Integer>> {
    @Override
    List<Supplier<Observable<Integer>>> sources() {
        return List.of(
                () -> Observable.range(0, SIZE),
                () -> Observable.fromIterable(NUMBERS),
                () -> Observable.<Integer, Integer>generate(() -> 0, (n, out) -> {
                            out.onNext(n);
                            return n + 1;
                        })
                        .take(SIZE),
                () -> Observable.<Integer>create(out -> {
                    for (int n = 0; n < SIZE; n++) {
                        out.onNext(n);
                    }
                    out.onComplete();
                }));
    }

    @Override
    List<UnaryOperator<Observable<Integer>>> elementWise() {
        return List.of(s -> s.map(n -> n + 7), s -> s.filter(n -> n % 5 != 0));
    }

    @Override
    List<UnaryOperator<Observable<Integer>>> operators() {
        return List.of(
                s -> s.concatMap(n -> n % 2 == 0 ? Observable.just(n) : Observable.range(n, 3)),
                s -> s.flatMap(n -> n % 2 == 0 ? Observable.just(n) : Observable.range(n, 3)),
                s -> s.concatMapIterable(n -> List.of(n, n, n)),
                s -> s.zipWith(Observable.range(0, SIZE), Integer::sum),
                s -> s.buffer(4).map(List::size),
                s -> s.scan(0, Integer::sum));
    }

    @Override
    void drain(Observable<Integer> stream, Checksum sum) {
        stream.subscribe(sum::add);
    }
}
