package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.bench.library.Threads;
import org.openjdk.jmh.annotations.Benchmark;
import reactor.adapter.JdkFlowAdapter;
import reactor.core.scheduler.Scheduler;

/// A `Flux` read by Runnel, beside Project Reactor's own crossing. Both ask for 256 at a time.
public class FlowFromPublisher extends Concurrent {
    public FlowFromPublisher() {
        super(1, Order.FIXED);
    }

    @Benchmark
    @Override
    public long runnel() {
        return run(Stream.fromPublisher(JdkFlowAdapter.publisherToFlowPublisher(flux(0, size))));
    }

    @Benchmark
    public long reactor() {
        Scheduler scheduler = Threads.VIRTUAL.reactor();
        return run(flux(0, size).subscribeOn(scheduler).publishOn(scheduler));
    }
}
