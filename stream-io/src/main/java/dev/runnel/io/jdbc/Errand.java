package dev.runnel.io.jdbc;

import dev.runnel.Tasks;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/// A call of the driver, on a thread that nobody can interrupt.
///
/// On the run's own thread, an interrupt would do harm or nothing. On a virtual thread it closes the socket, which
/// leaves the statement running on the server and the outcome of a commit unknown. A platform thread does not wake.
final class Errand<T> implements Underway {
    private final FutureTask<T> task;
    private final Thread thread;

    Errand(Callable<T> call) {
        this.task = new FutureTask<>(call);
        this.thread = Thread.ofVirtual().name("runnel-jdbc").start(task);
    }

    static Errand<?> of(ThrowingRunnable action) {
        return new Errand<>(() -> {
            action.run();
            return action;
        });
    }

    /// The only wait here that an interrupt ends. The others keep the flag for later.
    void await() throws InterruptedException {
        thread.join();
    }

    @Override
    public boolean endsWithin(Duration limit) {
        return Tasks.joinUninterruptibly(thread, limit);
    }

    void join() {
        Tasks.joinUninterruptibly(thread);
    }

    /// Waits for the call, and returns or throws what it did.
    T result() throws Exception {
        join();
        if (task.state() == FutureTask.State.SUCCESS) {
            return task.resultNow();
        }
        if (task.exceptionNow() instanceof Exception failure) {
            throw failure;
        }
        throw (Error) task.exceptionNow();
    }
}
