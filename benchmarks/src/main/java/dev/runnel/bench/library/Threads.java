package dev.runnel.bench.library;

import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/// An executor for the peers, in the type that each of them takes.
public record Threads(Executor executor, Scheduler reactor, io.reactivex.rxjava3.core.Scheduler rxjava) {
    /// A virtual thread for each task. A worker's tasks run in turn, on one thread for as long as more are waiting.
    public static final Threads VIRTUAL = of(Thread::startVirtualThread);

    /// Sixteen platform threads, so that as many blocking calls can overlap.
    public static final Threads POOL = of(Executors.newWorkStealingPool(16));

    public static Threads of(Executor executor) {
        // As a bare Executor: given an ExecutorService, RxJava would make a Future for each task.
        return new Threads(
                executor,
                Schedulers.fromExecutor(executor, true),
                io.reactivex.rxjava3.schedulers.Schedulers.from(task -> executor.execute(task)));
    }
}
