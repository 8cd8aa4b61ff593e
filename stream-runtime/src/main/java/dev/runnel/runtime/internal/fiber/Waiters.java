package dev.runnel.runtime.internal.fiber;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The fibers that wait for one condition, oldest first. Call each method under the lock; all release it.
public final class Waiters {
    private final SpinningLock lock;
    private final LinkedHashSet<Signal<Boolean>> others = new LinkedHashSet<>();

    /// The oldest waiter, which is usually the only one. Null only if there are no others.
    private @Nullable Signal<Boolean> first;

    public Waiters(SpinningLock lock) {
        this.lock = lock;
    }

    /// Waits to be woken. If it throws, no wake-up was spent on it.
    public void unlockAndAwait(Fiber fiber) throws InterruptedException {
        unlockAndEnlist(fiber).run();
    }

    /// Returns the wait of [#unlockAndAwait], which the caller must run.
    public Fiber.Waits unlockAndEnlist(Fiber fiber) {
        Signal<Boolean> signal = new Signal<>(fiber, false);
        if (first == null) {
            first = signal;
        } else {
            others.add(signal);
        }
        lock.unlock();
        return () -> signal.await(() -> withdraw(signal));
    }

    public void unlockAndWakeOne() {
        Signal<Boolean> woken = first;
        if (woken == null) {
            lock.unlock();
        } else {
            advance();
            lock.unlock();
            woken.fire(true);
        }
    }

    public void unlockAndWake(int count) {
        if (count == 0) {
            lock.unlock();
            return;
        }
        if (count == 1 || others.isEmpty()) {
            unlockAndWakeOne();
            return;
        }
        List<Signal<Boolean>> woken = new ArrayList<>();
        for (; first != null && woken.size() < count; advance()) {
            woken.add(first);
        }
        lock.unlock();
        woken.forEach(signal -> signal.fire(true));
    }

    private void advance() {
        first = others.isEmpty() ? null : others.removeFirst();
    }

    private boolean withdraw(Signal<Boolean> signal) {
        lock.lock();
        boolean wasFirst = signal.equals(first);
        if (wasFirst) {
            advance();
        }
        boolean withdrawn = wasFirst || others.remove(signal);
        lock.unlock();
        return withdrawn;
    }
}
