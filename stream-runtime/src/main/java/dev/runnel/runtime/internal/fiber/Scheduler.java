package dev.runnel.runtime.internal.fiber;

/// The seam that every fork, wait, wake-up and clock reading goes through.
public interface Scheduler {
    /// Virtual threads and the system's monotonic clock.
    Scheduler SYSTEM = new SystemScheduler();

    long nanoTime();

    /// Whether threads really race here, so that spinning and sharing carriers make sense.
    boolean isRealTime();

    /// Returns an unstarted thread for `body`.
    Thread newThread(Runnable body);

    void start(Thread thread);

    /// Waits for an unpark or an interrupt. May return for no reason.
    void park();

    /// As [#park], but for at most `nanos`.
    void parkNanos(long nanos);

    void unpark(Thread thread);

    void interrupt(Thread thread);

    void join(Thread thread) throws InterruptedException;
}
