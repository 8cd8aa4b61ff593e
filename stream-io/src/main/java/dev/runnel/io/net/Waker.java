package dev.runnel.io.net;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/// Wakes the readers for whom a turn of the Reactor has read. To wake a carrier costs as much as a small read and
/// write together, so it tries to do that once for many:
///
/// - The readers of one turn are handed over together, to a virtual thread that queues them on its own carrier.
/// - If the last ones have not even started, more reading would only take the processor from them. Then the Reactor
///   waits for the carriers to catch up, for a millisecond at most, and finds a larger batch afterwards.
///
/// Only the Reactor's thread uses it.
final class Waker {
    private static final ThreadFactory COURIERS =
            Thread.ofVirtual().name("runnel-waker").factory();

    private final Reactor reactor;
    private List<Thread> due = new ArrayList<>();
    private CountDownLatch lastStarted = new CountDownLatch(0);

    Waker(Reactor reactor) {
        this.reactor = reactor;
    }

    /// If the Reactor closes first, that wakes every reader.
    void add(Thread reader) {
        if (!reader.isVirtual()) {
            LockSupport.unpark(reader); // it must not depend on a free carrier
            return;
        }
        if (due.isEmpty()) {
            reactor.post(this::wakeAll);
        }
        due.add(reader);
    }

    private void wakeAll() {
        List<Thread> readers = due;
        due = new ArrayList<>();
        boolean behind = lastStarted.getCount() > 0;
        if (readers.size() == 1 && !behind) {
            LockSupport.unpark(readers.getFirst());
            return;
        }
        CountDownLatch started = new CountDownLatch(1);
        lastStarted = started;
        COURIERS.newThread(() -> {
                    readers.forEach(LockSupport::unpark);
                    COURIERS.newThread(started::countDown).start();
                })
                .start();
        if (behind) {
            reactor.guarded(() -> started.await(1, TimeUnit.MILLISECONDS));
        }
    }
}
