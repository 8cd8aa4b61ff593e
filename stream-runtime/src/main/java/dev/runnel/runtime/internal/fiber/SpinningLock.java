package dev.runnel.runtime.internal.fiber;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/// A lock for sections of a few instructions, which are over long before a parked thread could be woken. It is not
/// reentrant.
///
/// It is *free* or *held*. Unlocking wakes nobody, and so needs no fence, which halves its cost. If the holder has lost
/// its core, one waiter looks again at intervals, and the others queue behind that one.
public final class SpinningLock {
    private static final int MOST_PAUSES = 512;
    private static final int PATIENT_PAUSES = 48;
    private static final long NANOS_BETWEEN_LOOKS = 10_000;

    private final AtomicBoolean held = new AtomicBoolean();
    private final ReentrantLock looking = new ReentrantLock();

    public void lock() {
        if (!held.compareAndSet(false, true)) {
            contend(2);
        }
    }

    /// For threads that come back for every element. Taking turns would move the guarded state from core to core
    /// each time, so the loser stays away while the winner gets through a burst.
    public void lockPatiently() {
        if (!held.compareAndSet(false, true)) {
            contend(PATIENT_PAUSES);
        }
    }

    private void contend(int pausesPerTry) {
        if (spin(pausesPerTry)) {
            return;
        }
        boolean interrupted = false;
        looking.lock();
        try {
            while (!spin(2)) {
                interrupted |= Thread.interrupted();
                LockSupport.parkNanos(NANOS_BETWEEN_LOOKS);
            }
        } finally {
            looking.unlock();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean spin(int pausesPerTry) {
        for (int spent = 0; spent < MOST_PAUSES; spent += pausesPerTry) {
            Spinner.pause(pausesPerTry);
            if (!held.get() && held.compareAndSet(false, true)) {
                return true;
            }
        }
        return false;
    }

    public void unlock() {
        held.setRelease(false);
    }
}
