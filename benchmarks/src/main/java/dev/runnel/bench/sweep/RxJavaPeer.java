package dev.runnel.bench.sweep;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.library.Threads;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Scheduler;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;

/// RxJava, with backpressure.
final class RxJavaPeer implements Peer<Flowable<Integer>, Flowable<?>> {
    static final Peer<Flowable<Integer>, Flowable<?>> RXJAVA = new RxJavaPeer();
    static final Scheduler FOR_RXJAVA = Threads.VIRTUAL.rxjava();

    private RxJavaPeer() {}

    static <A> Flowable<A> forked(Flowable<A> flowable) {
        return flowable.subscribeOn(FOR_RXJAVA);
    }

    static <A> Flowable<A> buffered(Flowable<A> flowable) {
        return forked(flowable).observeOn(FOR_RXJAVA, false, CAPACITY);
    }

    @Override
    public Library library() {
        return Library.RXJAVA;
    }

    @Override
    public Flowable<Integer> range(int size) {
        return Flowable.range(0, size);
    }

    @Override
    public Flowable<Integer> singly(int size) {
        return range(size).map(x -> x);
    }

    @Override
    public void forEach(Flowable<?> stream, Sum sum) {
        var end = new CompletableFuture<Sum>();
        stream.subscribe(sum::add, end::completeExceptionally, () -> end.complete(sum));
        end.join();
    }

    @Override
    public void fold(Flowable<?> stream, Sum sum) {
        stream.reduce(sum, Sum::add).blockingGet();
    }

    @Override
    public Iterator<?> iterator(Flowable<?> stream) {
        return stream.blockingIterable().iterator();
    }

    @Override
    public void publish(Flowable<?> stream, Sum sum) {
        forEach(forked(stream), sum);
    }
}
