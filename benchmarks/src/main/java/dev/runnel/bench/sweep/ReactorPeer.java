package dev.runnel.bench.sweep;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.library.Threads;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Scheduler;

/// Project Reactor. A form gives a `Flux` or a `Mono`.
final class ReactorPeer implements Peer<Flux<Integer>, Publisher<?>> {
    static final Peer<Flux<Integer>, Publisher<?>> REACTOR = new ReactorPeer();
    static final Scheduler FOR_REACTOR = Threads.VIRTUAL.reactor();

    private ReactorPeer() {}

    static <A> Flux<A> forked(Flux<A> flux) {
        return flux.subscribeOn(FOR_REACTOR);
    }

    static <A> Flux<A> buffered(Flux<A> flux) {
        return forked(flux).publishOn(FOR_REACTOR, CAPACITY);
    }

    @Override
    public Library library() {
        return Library.REACTOR;
    }

    @Override
    public Flux<Integer> range(int size) {
        return Flux.range(0, size);
    }

    @Override
    public Flux<Integer> singly(int size) {
        return range(size).map(x -> x);
    }

    @Override
    public void forEach(Publisher<?> stream, Sum sum) {
        var end = new CompletableFuture<Sum>();
        Flux.from(stream).subscribe(sum::add, end::completeExceptionally, () -> end.complete(sum));
        end.join();
    }

    @Override
    public void fold(Publisher<?> stream, Sum sum) {
        Flux.from(stream).reduce(sum, Sum::add).block();
    }

    @Override
    public Iterator<?> iterator(Publisher<?> stream) {
        return Flux.from(stream).toIterable().iterator();
    }

    @Override
    public void publish(Publisher<?> stream, Sum sum) {
        forEach(forked(Flux.from(stream)), sum);
    }
}
