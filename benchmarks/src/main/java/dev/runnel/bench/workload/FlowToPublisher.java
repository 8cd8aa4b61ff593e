package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Checksum;
import dev.runnel.bench.library.Threads;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.publisher.Flux;

/// Runnel's publisher, read on another thread, beside Project Reactor's own crossing. Both ask for 256 at a time.
public class FlowToPublisher extends Workload {
    public FlowToPublisher() {
        super(1);
    }

    private static long drain(Flux<Integer> flux) {
        var sum = new Checksum();
        flux.publishOn(Threads.VIRTUAL.reactor()).doOnNext(sum::add).then().block();
        return sum.value();
    }

    @Benchmark
    public long runnel() {
        return drain(JdkFlowAdapter.flowPublisherToFlux(
                Stream.range(0, size).map(Numbers::triple).toPublisher()));
    }

    @Benchmark
    public long reactor() {
        return drain(Flux.range(0, size).map(Numbers::triple).subscribeOn(Threads.VIRTUAL.reactor()));
    }
}
