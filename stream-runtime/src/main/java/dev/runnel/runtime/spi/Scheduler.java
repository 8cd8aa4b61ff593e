package dev.runnel.runtime.spi;

/// Every fork, wait, wake-up and clock reading of a run goes through its scheduler, which can therefore know exactly
/// when the run is at rest. Install one with `Clock.callWith`.
public interface Scheduler {
    /// A monotonic reading, of which only differences have meaning.
    long nanoTime();

    /// Whether threads really race against the clock here, so that spinning and sharing carriers make sense.
    boolean isRealTime();

    /// Returns an unstarted thread for `body`.
    Thread newThread(Runnable body);

    /// Starts a thread from [#newThread].
    void start(Thread thread);

    /// Waits for an [#unpark] or an interrupt, either of which may have come before. It may return for no reason.
    void park();

    /// As [#park], but for at most `nanos`.
    void parkNanos(long nanos);

    /// Ends the current or the next park of `thread`.
    void unpark(Thread thread);

    /// Interrupts `thread`.
    void interrupt(Thread thread);

    /// Waits until a thread from [#newThread] has ended.
    void join(Thread thread) throws InterruptedException;

    /// Runs `action`, which is short, after `nanos`, even if every carrier is busy. Returns what cancels it.
    Runnable schedule(long nanos, Runnable action);

    /// Called when a scope gets its first finalizer. The result is run when the scope has closed.
    default Runnable resourceOpened() {
        return () -> {};
    }
}
