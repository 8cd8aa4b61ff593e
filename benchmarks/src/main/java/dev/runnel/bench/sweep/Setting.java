package dev.runnel.bench.sweep;

import dev.runnel.Sink;
import dev.runnel.Stream;
import io.reactivex.rxjava3.core.Flowable;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;

/// How a row is fed and consumed. Each setting differs from the first in one respect. A run returns a sum of its
/// elements' hash codes.
public enum Setting {
    /// 10,000 elements in big chunks, into a callback, on a platform thread.
    BASE,
    TEN,
    /// Ten million, or as many as take about a second.
    HUGE,
    /// From a source that computes one element at a time.
    SINGLY,
    SINK,
    ITERATOR,
    /// Runnel's publisher has a thread of its own, so the peers get one too.
    PUBLISHER,
    VIRTUAL;

    private static final class Sum {
        long value;

        Sum add(Object element) {
            value += element instanceof Integer number ? number : element.hashCode();
            return this;
        }
    }

    public long runnel(Row row, int size) {
        Stream<Integer> input = this == SINGLY ? Stream.range(0, size).map(x -> x) : Stream.range(0, size);
        Stream<?> stream = row.runnel().apply(input, size);
        Sum sum = new Sum();
        switch (this) {
            case SINK -> stream.run(Sink.fold(sum, Sum::add));
            case ITERATOR -> stream.iterator().forEachRemaining(sum::add);
            case PUBLISHER -> await(JdkFlowAdapter.flowPublisherToFlux(stream.toPublisher()), sum);
            default -> stream.runForEach(sum::add);
        }
        return sum.value;
    }

    public long reactor(Row row, int size) {
        Flux<Integer> input = this == SINGLY ? Flux.range(0, size).map(x -> x) : Flux.range(0, size);
        Flux<?> flux = Objects.requireNonNull(row.reactor()).apply(input, size);
        Sum sum = new Sum();
        switch (this) {
            case SINK -> flux.reduce(sum, Sum::add).block();
            case ITERATOR -> flux.toIterable().forEach(sum::add);
            case PUBLISHER -> await(ConcurrentRows.forked(flux), sum);
            default -> await(flux, sum);
        }
        return sum.value;
    }

    public long rxjava(Row row, int size) {
        Flowable<Integer> input = this == SINGLY ? Flowable.range(0, size).map(x -> x) : Flowable.range(0, size);
        Flowable<?> flowable = Objects.requireNonNull(row.rxjava()).apply(input, size);
        Sum sum = new Sum();
        switch (this) {
            case SINK -> flowable.reduce(sum, Sum::add).blockingGet();
            case ITERATOR -> flowable.blockingIterable().forEach(sum::add);
            case PUBLISHER -> await(ConcurrentRows.forked(flowable), sum);
            default -> await(flowable, sum);
        }
        return sum.value;
    }

    private static void await(Flux<?> flux, Sum sum) {
        var end = new CompletableFuture<Sum>();
        flux.subscribe(sum::add, end::completeExceptionally, () -> end.complete(sum));
        end.join();
    }

    private static void await(Flowable<?> flowable, Sum sum) {
        var end = new CompletableFuture<Sum>();
        flowable.subscribe(sum::add, end::completeExceptionally, () -> end.complete(sum));
        end.join();
    }
}
