package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import dev.runnel.bench.library.Threads;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Single;
import io.smallrye.mutiny.Multi;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.NotUsed;
import org.apache.pekko.stream.Attributes;
import org.apache.pekko.stream.javadsl.Keep;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/// A workload that crosses threads: each library's source, and its way to wait for the end.
///
/// The sources call [#produce] for each element, so that Runnel cannot hand over a whole range at once. The peers run
/// on virtual threads, and where a platform pool may be faster they have a second form.
@Warmup(iterations = 5, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 120, timeUnit = TimeUnit.MILLISECONDS)
public abstract class Concurrent extends Workload {
    /// How many calls, inner streams or keys are active at once.
    static final int WIDTH = 16;

    /// How many elements of each input or group may wait.
    static final int BUFFER = 32;

    /// Whether the result depends on the order of the elements.
    enum Order {
        FIXED,
        FREE
    }

    private final Order order;

    Concurrent(double target, Order order) {
        super(target);
        this.order = order;
    }

    /// Runnel's form, which consumes on the thread that calls it.
    public abstract long runnel() throws ExecutionException, InterruptedException;

    /// The same from a virtual thread, which is where the peers' consumers run.
    @Benchmark
    public long runnelVirtual() throws ExecutionException, InterruptedException {
        var task = new FutureTask<>(this::runnel);
        Thread.startVirtualThread(task);
        return task.get();
    }

    int produce(int n) {
        return n + 1;
    }

    void consume(Checksum sum, int n) {
        if (order == Order.FIXED) {
            sum.add(n);
        } else {
            sum.addUnordered(n);
        }
    }

    /// The function of a parallel map.
    int call(int n) {
        return n * 3;
    }

    final Mono<Integer> mono(int n, Threads threads) {
        return Mono.fromCallable(() -> call(n)).subscribeOn(threads.reactor());
    }

    final Single<Integer> single(int n, Threads threads) {
        return Single.fromCallable(() -> call(n)).subscribeOn(threads.rxjava());
    }

    final CompletableFuture<Integer> future(int n) {
        return CompletableFuture.supplyAsync(() -> call(n), Threads.VIRTUAL.executor());
    }

    static int key(int n) {
        return n % WIDTH;
    }

    /// Folds a branch or a group into one number that depends on its order.
    static int fold(int state, int n) {
        return 31 * state + n;
    }

    /// Mutiny has no `reduce`.
    static Multi<Integer> folded(Multi<Integer> multi) {
        return multi.onItem().scan(() -> 0, Concurrent::fold).collect().last().toMulti();
    }

    /// Whether the sources call [#produce], or are plain ranges.
    boolean computes() {
        return true;
    }

    final Stream<Integer> stream(int from, int count) {
        var range = Stream.range(from, from + count);
        return computes() ? range.map(this::produce) : range;
    }

    final Flux<Integer> flux(int from, int count) {
        var range = Flux.range(from, count);
        return computes() ? range.map(this::produce) : range;
    }

    final Flowable<Integer> flowable(int from, int count) {
        var range = Flowable.range(from, count);
        return computes() ? range.map(this::produce) : range;
    }

    final Multi<Integer> multi(int from, int count) {
        var range = Multi.createFrom().range(from, from + count);
        return computes() ? range.map(this::produce) : range;
    }

    final Source<Integer, NotUsed> source(int from, int count) {
        var range = Source.range(from, from + count - 1);
        return computes() ? range.map(this::produce) : range;
    }

    final long run(Stream<Integer> stream) {
        var sum = new Checksum();
        stream.runForEach(n -> consume(sum, n));
        return sum.value();
    }

    final long run(Flux<Integer> flux) {
        var sum = new Checksum();
        var end = new CompletableFuture<Checksum>();
        flux.subscribe(n -> consume(sum, n), end::completeExceptionally, () -> end.complete(sum));
        return end.join().value();
    }

    final long run(Flowable<Integer> flowable) {
        var sum = new Checksum();
        var end = new CompletableFuture<Checksum>();
        flowable.subscribe(n -> consume(sum, n), end::completeExceptionally, () -> end.complete(sum));
        return end.join().value();
    }

    final long run(Multi<Integer> multi) {
        var sum = new Checksum();
        var end = new CompletableFuture<Checksum>();
        multi.subscribe().with(n -> consume(sum, n), end::completeExceptionally, () -> end.complete(sum));
        return end.join().value();
    }

    /// Gives every `async()` boundary in `source` a buffer of `capacity`.
    final long run(Source<Integer, ?> source, int capacity) {
        var sum = new Checksum();
        source.toMat(org.apache.pekko.stream.javadsl.Sink.<Integer>foreach(n -> consume(sum, n)), Keep.right())
                .withAttributes(Attributes.inputBuffer(capacity, capacity))
                .run(Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }
}
