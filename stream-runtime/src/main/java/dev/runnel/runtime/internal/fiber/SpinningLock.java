package dev.runnel.runtime.internal.fiber;

import java.util.concurrent.locks.ReentrantLock;

/// A lock for sections of a few instructions, which are over long before a parked thread could be woken.
public final class SpinningLock {
    private static final int MOST_PAUSES = 512;
    private static final int PATIENT_PAUSES = 48;

    private final ReentrantLock lock = new ReentrantLock();

    public void lock() {
        if (!lock.tryLock()) {
            contend(2);
        }
    }

    /// For threads that come back for every element. Taking turns would move the guarded state from core to core
    /// each time, so the loser stays away while the winner gets through a burst.
    public void lockPatiently() {
        if (!lock.tryLock()) {
            contend(PATIENT_PAUSES);
        }
    }

    private void contend(int pausesPerTry) {
        for (int spent = 0; spent < MOST_PAUSES; spent += pausesPerTry) {
            Spinner.pause(pausesPerTry);
            if (!lock.isLocked() && lock.tryLock()) {
                return;
            }
        }
        lock.lock();
    }

    public void unlock() {
        lock.unlock();
    }
}
