package dev.runnel.runtime.internal.fiber;

import java.util.concurrent.locks.ReentrantLock;

/// A lock for sections of a few instructions, which are over long before a parked thread could be woken.
public final class SpinningLock {
    private static final int SPINS = 64;

    private final ReentrantLock lock = new ReentrantLock();

    public void lock() {
        if (!lock.tryLock()) {
            contend();
        }
    }

    private void contend() {
        for (int spins = 0; spins < SPINS; spins++) {
            Thread.onSpinWait();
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
