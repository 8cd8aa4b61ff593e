package dev.runnel.io.net;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/// Wakes the readers for whom the Reactor has read, and starts new handlers, in order and no faster than the carriers
/// take them:
///
/// - To wake a carrier costs as much as a small read and write together. So a batch is handed over at once, to a
///   virtual thread that queues it on its own carrier.
/// - If the last batch has not even started, more reading would only take the processor from it. Then the Reactor
///   waits for the carriers to catch up, for a millisecond at most.
/// - Only so many are handed over before they have caught up. A long queue would look like starvation: every handler
///   would give way in mid-request, and keep that deep stack on the heap.
///
/// Only the Reactor's thread uses it.
final class Waker {
    private static final int MOST_AHEAD = 64 * Runtime.getRuntime().availableProcessors();
    private static final ThreadFactory COURIERS =
            Thread.ofVirtual().name("runnel-waker").factory();

    private final Reactor reactor;

    /// Unless it is empty, [#takeTurn] has been posted.
    private final Queue<Runnable> due = new ArrayDeque<>();

    private CountDownLatch lastStarted = new CountDownLatch(0);

    /// How many were handed over since the carriers last caught up.
    private int ahead;

    Waker(Reactor reactor) {
        this.reactor = reactor;
    }

    void wake(Thread reader) {
        if (reader.isVirtual()) {
            add(() -> LockSupport.unpark(reader));
        } else {
            LockSupport.unpark(reader); // it must not depend on a free carrier
        }
    }

    /// Runs `waking` on some thread, even if the Reactor is closing. It must neither block nor throw.
    void add(Runnable waking) {
        due.add(waking);
        if (due.size() == 1) {
            comeBack();
        }
    }

    private void comeBack() {
        if (!reactor.post(this::takeTurn)) {
            handOver(due.size());
        }
    }

    private void takeTurn() {
        boolean behind = lastStarted.getCount() > 0;
        if (!behind) {
            ahead = 0;
        }
        try {
            if (!behind && due.size() == 1) {
                due.remove().run();
            } else if (ahead < MOST_AHEAD) {
                handOver(Math.min(due.size(), MOST_AHEAD - ahead));
            }
        } finally {
            if (!due.isEmpty()) {
                comeBack();
            }
        }
        if (behind) {
            reactor.guarded(() -> lastStarted.await(1, TimeUnit.MILLISECONDS));
        }
    }

    private void handOver(int count) {
        Runnable[] batch = new Runnable[count];
        CountDownLatch started = new CountDownLatch(1);
        Thread marker = COURIERS.newThread(started::countDown);
        Thread courier = COURIERS.newThread(() -> {
            for (Runnable waking : batch) {
                waking.run();
            }
            marker.start();
        });
        Arrays.setAll(batch, _ -> due.remove()); // last, so that a full heap loses nobody
        courier.start();
        lastStarted = started;
        ahead += count;
    }
}
