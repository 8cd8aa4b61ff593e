package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Pekko;
import io.reactivex.rxjava3.core.Flowable;
import io.reactivex.rxjava3.core.Observable;
import io.smallrye.mutiny.Multi;
import java.util.List;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.pekko.stream.javadsl.Source;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.core.publisher.Flux;

/// Expands each element into a list of 10, which needs no inner stream. The time is for each inner element.
public class MapConcat extends Workload {
    private List<List<Integer>> lists = List.of();

    public MapConcat() {
        super(1);
    }

    @Override
    protected void prepare() {
        lists = IntStream.range(0, size)
                .boxed()
                .gather(Gatherers.windowFixed(10))
                .map(List::copyOf)
                .toList();
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        Stream.range(0, lists.size()).mapConcat(lists::get).runForEach(sum::add);
        return sum.value();
    }

    @Benchmark
    public long reactor() {
        var sum = new Checksum();
        Flux.range(0, lists.size()).concatMapIterable(lists::get).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaFlowable() {
        var sum = new Checksum();
        Flowable.range(0, lists.size()).concatMapIterable(lists::get).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long rxjavaObservable() {
        var sum = new Checksum();
        Observable.range(0, lists.size()).concatMapIterable(lists::get).subscribe(sum::add);
        return sum.value();
    }

    @Benchmark
    public long mutiny() {
        var sum = new Checksum();
        Multi.createFrom()
                .range(0, lists.size())
                .onItem()
                .transformToIterable(lists::get)
                .subscribe()
                .with(sum::add);
        return sum.value();
    }

    @Benchmark
    public long pekko() {
        var sum = new Checksum();
        Source.range(0, lists.size() - 1)
                .mapConcat(lists::get)
                .runForeach(sum::add, Pekko.SYSTEM)
                .toCompletableFuture()
                .join();
        return sum.value();
    }

    @Benchmark
    public long jdk() {
        var sum = new Checksum();
        IntStream.range(0, lists.size())
                .boxed()
                .<Integer>mapMulti((n, out) -> lists.get(n).forEach(out))
                .forEach(sum::add);
        return sum.value();
    }
}
