package dev.runnel.runtime.internal.fiber;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/// A latch, such as the request to end gracefully. It is *pending*, then *fired* once. Listeners can be removed, so a
/// long-lived signal keeps nothing of those who have left. The lock guards the listeners, which run outside it.
public final class StopSignal {
    private Set<Runnable> listeners = Set.of();
    private volatile boolean fired;

    public boolean isFired() {
        return fired;
    }

    public void fire() {
        List<Runnable> due;
        synchronized (this) {
            fired = true;
            due = List.copyOf(listeners);
            listeners = Set.of();
        }
        due.forEach(Runnable::run);
    }

    /// Runs `listener` when this fires, or now if it has. Returns what removes it.
    public Runnable onFire(Runnable listener) {
        synchronized (this) {
            if (!fired) {
                if (listeners.isEmpty()) {
                    listeners = new LinkedHashSet<>();
                }
                listeners.add(listener);
                return () -> remove(listener);
            }
        }
        listener.run();
        return () -> {};
    }

    private synchronized void remove(Runnable listener) {
        if (!listeners.isEmpty()) {
            listeners.remove(listener);
        }
    }
}
