package dev.runnel.bench.workload;

import dev.runnel.bench.library.Checksum;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Benchmark;

/// Sends a value to another virtual thread and waits for the answer. The baseline is the JDK's `SynchronousQueue`, and
/// the time is for a round trip.
public class ConcurrentHandoff extends Concurrent {
    private record Rendezvous(ThrowingConsumer<Integer> offer, Callable<Integer> take) {}

    public ConcurrentHandoff() {
        super(1, Order.FIXED);
    }

    @Benchmark
    @Override
    public long runnel() throws InterruptedException, ExecutionException {
        return roundTrips(() -> {
            var handoff = new Handoff<Integer>();
            return new Rendezvous(handoff::offer, handoff::take);
        });
    }

    @Benchmark
    public long baseline() throws InterruptedException, ExecutionException {
        return roundTrips(() -> {
            var queue = new SynchronousQueue<Integer>();
            return new Rendezvous(queue::put, queue::take);
        });
    }

    private long roundTrips(Supplier<Rendezvous> create) throws InterruptedException, ExecutionException {
        Rendezvous there = create.get();
        Rendezvous back = create.get();
        var sum = new Checksum();
        var asking = repeat(n -> {
            there.offer.accept(n);
            sum.add(back.take.call());
        });
        var answering = repeat(_ -> back.offer.accept(call(there.take.call())));
        answering.get();
        asking.get();
        return sum.value();
    }

    private FutureTask<Integer> repeat(ThrowingConsumer<Integer> step) {
        var task = new FutureTask<>(() -> {
            for (int n = 0; n < size; n++) {
                step.accept(n);
            }
            return size;
        });
        Thread.startVirtualThread(task);
        return task;
    }
}
