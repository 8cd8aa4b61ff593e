package dev.runnel.runtime.internal.fiber;

import dev.runnel.runtime.spi.Scheduler;
import java.util.concurrent.locks.LockSupport;

/// Virtual threads and the system's monotonic clock.
final class SystemScheduler implements Scheduler {
    static final Scheduler INSTANCE = new SystemScheduler();

    private SystemScheduler() {}

    @Override
    public Runnable schedule(long nanos, Runnable action) {
        return Timer.schedule(nanos, action);
    }

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public boolean isRealTime() {
        return true;
    }

    @Override
    public Thread newThread(Runnable body) {
        return Thread.ofVirtual().name("runnel").unstarted(body);
    }

    @Override
    public void start(Thread thread) {
        thread.start();
    }

    @Override
    public void park() {
        LockSupport.park();
    }

    @Override
    public void parkNanos(long nanos) {
        LockSupport.parkNanos(nanos);
    }

    @Override
    public void unpark(Thread thread) {
        LockSupport.unpark(thread);
    }

    @Override
    public void interrupt(Thread thread) {
        thread.interrupt();
    }

    @Override
    public void join(Thread thread) throws InterruptedException {
        thread.join();
    }
}
