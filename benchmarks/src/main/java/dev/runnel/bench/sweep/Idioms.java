package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;

import io.reactivex.rxjava3.core.Flowable;
import java.util.function.Function;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;

/// Forms that several rows give to Reactor and RxJava alike.
final class Idioms {
    /// A function that every peer's `map` takes as it is.
    interface Mapper<B> extends Function<Integer, B>, io.reactivex.rxjava3.functions.Function<Integer, B> {
        @Override
        B apply(Integer element);
    }

    private Idioms() {}

    /// Either of `concatMap` and `flatMap` can be the faster. The latter keeps the order only while nothing waits.
    static Row flatMapping(Row row, Mapper<Publisher<?>> reactor, Mapper<Publisher<?>> rxjava) {
        return row.vs(REACTOR, s -> s.concatMap(reactor))
                .vs(REACTOR, s -> s.flatMap(reactor))
                .vs(RXJAVA, s -> s.concatMap(rxjava))
                .vs(RXJAVA, s -> s.flatMap(rxjava));
    }

    /// A `map` whose function is made anew for each run, so that it can keep a state. The JDK gets it too.
    static Row stateful(Row row, Supplier<Mapper<Object>> mapper) {
        return row.vs(REACTOR, s -> Flux.defer(() -> s.map(mapper.get())))
                .vs(RXJAVA, s -> Flowable.defer(() -> s.map(mapper.get())))
                .vs(JDK, s -> s.map(mapper.get()));
    }
}
