package dev.runnel.runtime.internal.fiber;

/// The gentle way to cancel a [Fiber], for when the only reason is that nobody wants more. It lets work that is to be
/// [finished][#finish] come to its end, unless this fiber or one that it is within is cancelled in earnest.
///
/// - *employed* → *reprieved*: dismissed during such work.
/// - employed → *gone*: dismissed at any other time. The fiber is stopped.
/// - reprieved → gone: the work has ended, or somebody insists.
///
/// The lock guards the count of work and the change of `dismissed`, and nothing is called under it.
public final class Dismissal {
    private final Fiber fiber;

    /// The fiber was cancelled in earnest, or interrupted while it was masked and so perhaps waiting for its forks.
    private final StopSignal insisted = new StopSignal();

    private final StopSignal reprieveOver = new StopSignal();
    private volatile boolean dismissed;
    private int finishing;

    Dismissal(Fiber fiber) {
        this.fiber = fiber;
    }

    public void dismiss() {
        boolean reprieved;
        synchronized (this) {
            if (dismissed || fiber.isCancelled()) {
                return;
            }
            dismissed = true;
            reprieved = finishing > 0;
        }
        if (!reprieved) {
            fiber.stop();
            return;
        }
        for (Fiber outer = fiber; outer != null; outer = outer.parent()) {
            reprieveOver.onFire(outer.dismissal().insisted.onFire(fiber::stop));
        }
    }

    public boolean isDismissed() {
        return dismissed;
    }

    /// Runs `work`, on the fiber's thread, unless the fiber must stop.
    public void finish(Runnable work) {
        if (isGoneBeforeStarting()) {
            fiber.stop(); // whoever dismissed it may not have got that far
        }
        try {
            if (!fiber.mustStop()) {
                work.run();
            }
        } finally {
            if (isGoneAfterFinishing()) {
                reprieveOver.fire();
                fiber.stop();
            }
        }
    }

    private synchronized boolean isGoneBeforeStarting() {
        return finishing++ == 0 && dismissed;
    }

    private synchronized boolean isGoneAfterFinishing() {
        return --finishing == 0 && dismissed;
    }

    /// Ends the reprieves of the fiber and all its forks, now and from now on.
    void insist() {
        insisted.fire();
    }
}
