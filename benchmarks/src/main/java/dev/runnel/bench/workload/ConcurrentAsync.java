package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Threads;
import dev.runnel.runtime.BufferStrategy;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.subscription.BackPressureStrategy;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Sinks;
import reactor.util.concurrent.Queues;

/// Takes elements from a callback API's platform threads to a consumer on another thread.
///
/// No peer can make a callback wait for room, so every library's buffer holds all that comes.
public abstract class ConcurrentAsync extends Concurrent {
    private static final Executor CALLERS =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());

    private final int threads;

    ConcurrentAsync(int threads) {
        super(2, threads == 1 ? Order.FIXED : Order.FREE);
        this.threads = threads;
    }

    /// From one thread.
    public static class From1 extends ConcurrentAsync {
        public From1() {
            super(1);
        }
    }

    /// From four threads.
    public static class From4 extends ConcurrentAsync {
        public From4() {
            super(4);
        }
    }

    /// The callback API: its threads share out the elements, and the last to finish calls `end`.
    private void subscribe(IntConsumer emit, Runnable end) {
        var running = new AtomicInteger(threads);
        IntStream.range(0, threads)
                .forEach(first -> CALLERS.execute(() -> {
                    for (int n = first; n < size; n += threads) {
                        emit.accept(n);
                    }
                    if (running.decrementAndGet() == 0) {
                        end.run();
                    }
                }));
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(Stream.<Integer>async(BufferStrategy.unbounded(), out -> {
            subscribe(out::emit, out::end);
            return () -> {};
        }));
    }

    @Benchmark
    public long reactor() {
        // The boundary fuses with this sink's queue, as it would not with that of Flux.create.
        var queue = threads == 1 ? Queues.<Integer>unbounded() : Queues.<Integer>unboundedMultiproducer();
        var out = Sinks.unsafe().many().unicast().onBackpressureBuffer(queue.get());
        return run(out.asFlux()
                .publishOn(Threads.VIRTUAL.reactor())
                .doOnSubscribe(_ -> subscribe(out::tryEmitNext, out::tryEmitComplete)));
    }

    @Benchmark
    public long rxjava() {
        var sum = new Checksum();
        var end = new CompletableFuture<Checksum>();
        Observable.<Integer>create(emitter -> {
                    var out = threads == 1 ? emitter : emitter.serialize();
                    subscribe(out::onNext, out::onComplete);
                })
                .observeOn(Threads.VIRTUAL.rxjava())
                .subscribe(n -> consume(sum, n), end::completeExceptionally, () -> end.complete(sum));
        return end.join().value();
    }

    @Benchmark
    public long mutiny() {
        return run(Multi.createFrom()
                .<Integer>emitter(out -> subscribe(out::emit, out::complete), BackPressureStrategy.BUFFER)
                .emitOn(Threads.VIRTUAL.executor()));
    }

    @Benchmark
    public long pekko() {
        return run(
                Source.<Integer>queue(size).mapMaterializedValue(out -> {
                    subscribe(out::offer, out::complete);
                    return out;
                }),
                BUFFER);
    }
}
