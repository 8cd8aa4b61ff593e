package dev.runnel.tests.concurrent;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.function.ThrowingRunnable;
import dev.runnel.runtime.internal.fiber.Dismissal;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.spi.Scheduler;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.jetbrains.lincheck.Lincheck;

/// Runs a scenario under Lincheck, which tries one interleaving after another and reports a hang or a failed check.
///
/// Lincheck needs platform threads. It also lets a park return for no reason, which would hide a lost wake-up, so a
/// park here waits for a permit of its own.
final class Explorer implements Scheduler {
    private static final int EFFORT = Integer.getInteger("interleavings.effort", 1);

    private static final class Permit {
        volatile boolean given;
    }

    private static final class Forked extends Thread {
        final Permit permit = new Permit();

        Forked(Runnable body) {
            super(null, body, "forked", 0, false);
        }
    }

    /// A call on a thread of its own.
    static final class Party<T> {
        private final Fiber fiber;
        private T result;
        private Throwable failure;

        private Party(Callable<T> body) {
            fiber = Fiber.current().child(_ -> {
                try {
                    result = body.call();
                } catch (InterruptedException _) {
                    result = null;
                } catch (Throwable thrown) {
                    failure = thrown;
                }
            });
            fiber.start();
        }

        /// Its result, or null if it was interrupted.
        T join() {
            Fiber.current().join(fiber);
            if (failure != null) {
                throw new AssertionError(failure);
            }
            return result;
        }

        Dismissal dismissal() {
            return fiber.dismissal();
        }

        T cancel() {
            fiber.cancel();
            return join();
        }
    }

    private final Permit mainPermit = new Permit();

    static void explore(int interleavings, ThrowingRunnable scenario) {
        Lincheck.runConcurrentTest(interleavings * EFFORT, () -> {
            try {
                Clock.callWith(new Explorer(), () -> {
                    scenario.run();
                    return true;
                });
            } catch (Exception e) {
                throw new AssertionError(e);
            }
        });
    }

    static <T> Party<T> party(Callable<T> body) {
        return new Party<>(body);
    }

    /// Lincheck would explore the inside of an assertion library too.
    static void check(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError("expected that " + claim);
        }
    }

    @Override
    public long nanoTime() {
        return 0;
    }

    @Override
    public boolean isRealTime() {
        return false;
    }

    @Override
    public Thread newThread(Runnable body) {
        return new Forked(body);
    }

    @Override
    public void start(Thread thread) {
        thread.start();
    }

    @Override
    public void park() {
        Permit permit = permitOf(Thread.currentThread());
        while (!permit.given) {
            LockSupport.park();
        }
        permit.given = false;
    }

    @Override
    public void parkNanos(long nanos) {
        park();
    }

    @Override
    public void unpark(Thread thread) {
        permitOf(thread).given = true;
        LockSupport.unpark(thread);
    }

    /// The library's own waits look at the fiber's state, so waking them is all that an interrupt has to do.
    @Override
    public void interrupt(Thread thread) {
        unpark(thread);
    }

    @Override
    public void join(Thread thread) throws InterruptedException {
        thread.join();
    }

    @Override
    public Runnable schedule(long nanos, Runnable action) {
        throw new UnsupportedOperationException("no time passes in these scenarios");
    }

    private Permit permitOf(Thread thread) {
        return thread instanceof Forked forked ? forked.permit : mainPermit;
    }
}
