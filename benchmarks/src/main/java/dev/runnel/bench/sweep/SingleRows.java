package dev.runnel.bench.sweep;

import static dev.runnel.bench.sweep.Idioms.flatMapping;
import static dev.runnel.bench.sweep.JdkPeer.JDK;
import static dev.runnel.bench.sweep.ReactorPeer.REACTOR;
import static dev.runnel.bench.sweep.Row.row;
import static dev.runnel.bench.sweep.RxJavaPeer.RXJAVA;

import dev.runnel.Stream;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.disposables.CompositeDisposable;
import java.io.Reader;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// Sources of an element or two, or of none. Most are the inner stream of a `flatMap`.
final class SingleRows {
    private static final AutoCloseable RESOURCE = Reader.nullReader();

    private SingleRows() {}

    private static void closeResource() {
        try {
            RESOURCE.close();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    /// A peer's scope is a composite of things to dispose of.
    private static Row scoping(Row row) {
        return flatMapping(
                row,
                x -> Flux.using(Disposables::composite, _ -> Flux.just(x), Disposable::dispose),
                x -> Flowable.using(CompositeDisposable::new, _ -> Flowable.just(x), CompositeDisposable::dispose));
    }

    static List<Row> all() {
        RuntimeException failure = new IllegalStateException();
        return List.of(
                flatMapping(row("empty", s -> s.flatMap(_ -> Stream.empty())), _ -> Flux.empty(), _ -> Flowable.empty())
                        .vs(JDK, s -> s.flatMap(_ -> Jdk.empty())),
                flatMapping(
                                row("of", s -> s.flatMap(x -> Stream.of(x, x))),
                                x -> Flux.just(x, x),
                                x -> Flowable.just(x, x))
                        .vs(JDK, s -> s.flatMap(x -> Jdk.of(x, x))),
                row("never", s -> s.concat(Stream.never().take(0).ofType(Integer.class)))
                        .vs(REACTOR, s -> s.concatWith(Flux.never().take(0).ofType(Integer.class)))
                        .vs(RXJAVA, s -> s.concatWith(Flowable.never().take(0).ofType(Integer.class))),
                flatMapping(
                        row("fail", s -> s.flatMap(x -> Stream.fail(failure).catchAll(_ -> Stream.of(x)))),
                        x -> Flux.error(failure).onErrorReturn(x),
                        x -> Flowable.error(failure).onErrorReturnItem(x)),
                flatMapping(
                        row("fromCallable", s -> s.flatMap(x -> Stream.fromCallable(() -> x))),
                        x -> Mono.fromCallable(() -> x),
                        x -> Flowable.fromCallable(() -> x)),
                flatMapping(
                        row("fromFuture", s -> s.flatMap(x -> Stream.fromFuture(CompletableFuture.completedFuture(x)))),
                        x -> Mono.fromFuture(CompletableFuture.completedFuture(x)),
                        x -> Flowable.fromFuture(CompletableFuture.completedFuture(x))),
                flatMapping(
                        row("suspend", s -> s.flatMap(x -> Stream.suspend(() -> Stream.of(x)))),
                        x -> Flux.defer(() -> Flux.just(x)),
                        x -> Flowable.defer(() -> Flowable.just(x))),
                // No peer shields a release from cancellation, as Runnel must.
                flatMapping(
                                row("acquireRelease", s -> s.flatMap(x -> Stream.acquireRelease(() -> x, _ -> {}))),
                                x -> Flux.using(() -> x, Flux::just, _ -> {}),
                                x -> Flowable.using(() -> x, Flowable::just, _ -> {}))
                        .vs(JDK, s -> s.flatMap(x -> Jdk.of(x).onClose(() -> {}))),
                flatMapping(
                                row("using", s -> s.flatMap(x -> Stream.using(() -> RESOURCE, _ -> Stream.of(x)))),
                                x -> Flux.using(() -> RESOURCE, _ -> Flux.just(x)),
                                x -> Flowable.using(() -> RESOURCE, _ -> Flowable.just(x), AutoCloseable::close))
                        .vs(JDK, s -> s.flatMap(x -> Jdk.of(x).onClose(SingleRows::closeResource))),
                scoping(row("scoped", s -> s.flatMap(x -> Stream.scoped(_ -> x)))),
                scoping(row("unwrapScoped", s -> s.flatMap(x -> Stream.unwrapScoped(_ -> Stream.of(x))))));
    }
}
