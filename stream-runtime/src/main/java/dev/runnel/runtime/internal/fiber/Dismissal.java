package dev.runnel.runtime.internal.fiber;

/// The gentle way to cancel a [Fiber], for when the only reason is that nobody wants more. It lets work that is to be
/// [finished][#finish] come to its end, unless somebody *insists*.
///
/// - *employed* → *reprieved*: dismissed during such work, and nobody has insisted.
/// - employed → *gone*: dismissed at any other time. The fiber is stopped.
/// - reprieved → gone: the work has ended, or somebody insists.
///
/// The lock guards the count of work and the change of `dismissed`. Dismissing and insisting each make their change and
/// then look at the other's, so one of the two stops the fiber.
public final class Dismissal {
    private final Fiber fiber;
    private final StopSignal insisted = new StopSignal();
    private volatile boolean dismissed;

    /// Set before the fiber is stopped, while `insisted` fires after that: its listeners may let the fiber end.
    private volatile boolean insisting;

    /// Written by the fiber's thread.
    private int finishing;

    Dismissal(Fiber fiber) {
        this.fiber = fiber;
    }

    public void dismiss() {
        synchronized (this) {
            if (dismissed || fiber.isCancelled()) {
                return;
            }
            dismissed = true;
            if (finishing > 0 && !insisting) {
                return;
            }
        }
        fiber.stop();
    }

    /// Makes its dismissal, past or future, a cancellation in earnest.
    public void insist() {
        insisting = true;
        if (dismissed) {
            fiber.stop();
        }
        insisted.fire();
    }

    void cancelInEarnest() {
        insisting = true;
        fiber.stop();
        insisted.fire();
    }

    /// Runs `listener` when somebody insists, or now if somebody has. Returns what removes it.
    public Runnable onInsisted(Runnable listener) {
        return insisted.onFire(listener);
    }

    boolean isInsisted() {
        return insisting;
    }

    /// Whether the fiber was dismissed, and nobody has insisted.
    public boolean isGentle() {
        return dismissed && !insisting;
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
                fiber.stop();
            }
        }
    }

    boolean isFinishing() {
        return finishing > 0;
    }

    private synchronized boolean isGoneBeforeStarting() {
        return finishing++ == 0 && dismissed;
    }

    private synchronized boolean isGoneAfterFinishing() {
        return --finishing == 0 && dismissed;
    }
}
