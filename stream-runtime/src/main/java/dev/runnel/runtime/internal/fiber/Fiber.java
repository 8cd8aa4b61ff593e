package dev.runnel.runtime.internal.fiber;

import dev.runnel.runtime.spi.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// One thread's part in a run, and its cancellation state.
///
/// A fiber is *live* or *cancelled*, and *open* or *masked*:
///
/// - live → cancelled, for good: by [#cancel] or a [Dismissal] from any thread, or when its own thread finds that it
///   was interrupted.
/// - open ⇄ masked, nested: by its own thread, around code that must finish.
///
/// Cancellation is *delivered* by running the hooks and then interrupting the thread. That happens only while open,
/// and again at each return to open. Masking and cancelling each make their change and then look at the other's, and
/// the interrupt is sent under the lock. So masked code never meets an interrupt of ours. The interrupt only wakes the
/// thread: code that swallows it is still cancelled.
///
/// A caller's thread gets a fresh fiber for each run, which nobody else can cancel.
public final class Fiber {
    @FunctionalInterface
    public interface Waits {
        void run() throws InterruptedException;
    }

    /// What its thread is doing, for whoever looks at a run. All but the first are waits in the library.
    public enum Activity {
        RUNNING,
        WAITING,
        HELD_BACK,
        SLEEPING
    }

    private static final ScopedValue<Fiber> CURRENT = ScopedValue.newInstance();

    private final Scheduler scheduler;
    private final Thread thread;
    private volatile boolean cancelled;
    /// Null while it runs, which saves each new fiber a fence.
    private volatile @Nullable Activity activity;

    /// Whether it is a virtual thread of ours, which must not keep its carrier for good.
    private final boolean sharesCarrier;

    /// Forgotten at the end, so that runs which each fork the next do not form a chain.
    private volatile @Nullable Fiber parent;

    // Used by the fiber's thread alone.
    private @Nullable Spinner spinner;
    private @Nullable StopSignal watched;

    /// Written by the fiber's thread.
    private volatile int masks;

    /// Somebody else's interrupt, set aside until the mask ends. Used by the fiber's thread alone.
    private boolean interruptSetAside;

    private volatile @Nullable Dismissal dismissal;

    /// Guarded by the lock.
    private @Nullable List<Runnable> hooks;

    /// Delivers in place of the timer's thread. Guarded by the lock.
    private @Nullable Thread courier;

    private Fiber(Scheduler scheduler, Thread thread) {
        this.scheduler = scheduler;
        this.thread = thread;
        this.sharesCarrier = false;
    }

    private Fiber(Fiber parent, Consumer<Fiber> body) {
        this.parent = parent;
        this.scheduler = parent.scheduler;
        this.thread = scheduler.newThread(new Life(body));
        this.sharesCarrier = scheduler.isRealTime();
    }

    public static Fiber current() {
        if (!CURRENT.isBound()) {
            return new Fiber(SystemScheduler.INSTANCE, Thread.currentThread());
        }
        Fiber bound = CURRENT.get();
        // A structured task inherits the binding of its parent's thread.
        return bound.isCurrent() ? bound : new Fiber(bound.scheduler, Thread.currentThread());
    }

    public Scheduler scheduler() {
        return scheduler;
    }

    public boolean isCurrent() {
        return thread == Thread.currentThread();
    }

    /// Whether this is `other` or one of its forks, however deep. If so, `other` may be waiting for this one.
    public boolean isWithin(Fiber other) {
        for (Fiber fiber = this; fiber != null; fiber = fiber.parent) {
            if (fiber.thread.equals(other.thread)) {
                return true;
            }
        }
        return false;
    }

    /// Runs `body` on this thread, with every run and wait inside it going through `scheduler`.
    public static <T extends @Nullable Object> T callWith(Scheduler scheduler, Callable<T> body) throws Exception {
        // On no thread, it only hands the scheduler down to the fresh fiber of each run.
        return ScopedValue.where(CURRENT, new Fiber(scheduler, new Thread())).call(body::call);
    }

    /// A fiber for `body`, on a thread of its own. The caller must [#start] it, and somebody must [#join] it.
    public Fiber child(Consumer<Fiber> body) {
        return new Fiber(this, body);
    }

    public void start() {
        scheduler.start(thread);
    }

    /// Waits, whatever happens, until the thread of `child` has ended.
    public void join(Fiber child) {
        mask();
        try {
            while (!joined(child)) {
                setAside(true);
            }
        } finally {
            unmask();
        }
    }

    /// As [#join], unless this is a part of `child`, which cannot wait for itself.
    public void joinUnlessWithin(Fiber child) {
        if (!isWithin(child)) {
            join(child);
        }
    }

    private synchronized @Nullable Thread courier() {
        return courier;
    }

    private boolean joined(Fiber child) {
        try {
            scheduler.join(child.thread);
            Thread sent = child.courier();
            if (sent != null) {
                scheduler.join(sent);
            }
            return true;
        } catch (InterruptedException _) {
            return false;
        }
    }

    /// The check before each element.
    public boolean mustStop() {
        return (cancelled || thread.isInterrupted() || (sharesCarrier && Fairness.isDue())) && stopsNow();
    }

    private boolean stopsNow() {
        if (sharesCarrier && !cancelled) {
            Fairness.giveWay();
        }
        if (masks > 0 || !(cancelled || thread.isInterrupted())) {
            return false;
        }
        stop();
        return true;
    }

    /// Cancels this fiber if `failure` shows that code on its thread used up an interrupt.
    public void notice(Throwable failure) {
        if (Interrupts.caused(failure)) {
            cancelled = true;
            deliver();
        }
    }

    /// Whether `failure`, thrown on this fiber's thread, stands for its cancellation.
    public boolean isStoppedBy(Throwable failure) {
        notice(failure);
        return mustStop();
    }

    public void cancel() {
        dismissal().cancelInEarnest();
    }

    /// A gentle cancellation is a [Dismissal].
    public void cancel(boolean gently) {
        if (gently) {
            dismissal().dismiss();
        } else {
            cancel();
        }
    }

    void stop() {
        if (!cancelled) {
            cancelled = true;
            deliver();
        }
    }

    boolean isCancelled() {
        return cancelled;
    }

    /// Whether it has been cancelled, or is sure to be once it may. From any thread, and masked or not.
    public boolean isDoomed() {
        Dismissal existing = dismissal;
        return cancelled || (existing != null && existing.isInsisted());
    }

    /// It is made when it is first needed, which a short run never does.
    public Dismissal dismissal() {
        Dismissal existing = dismissal;
        return existing != null ? existing : firstDismissal();
    }

    private synchronized Dismissal firstDismissal() {
        Dismissal first = dismissal != null ? dismissal : new Dismissal(this);
        dismissal = first;
        return first;
    }

    /// For its own thread: whether it is inside [Dismissal#finish].
    public boolean isFinishing() {
        Dismissal existing = dismissal;
        return existing != null && existing.isFinishing();
    }

    private void deliver() {
        List<Runnable> due;
        synchronized (this) {
            if (masks > 0) {
                return;
            }
            if (hooks != null && !hooks.isEmpty() && Timer.isCurrent()) {
                sendCourier();
                return;
            }
            due = hooks;
            hooks = null;
        }
        if (due != null) {
            runHooks(due);
        }
        synchronized (this) {
            if (masks == 0) {
                scheduler.interrupt(thread);
            }
        }
    }

    /// A hook may block, and every deadline of the JVM would wait for it.
    private void sendCourier() {
        Thread sent = scheduler.newThread(this::deliver);
        scheduler.start(sent);
        courier = sent;
    }

    /// A hook may block, and whoever cancels has often been interrupted itself.
    private void runHooks(List<Runnable> due) {
        if (!due.isEmpty()) {
            (isCurrent() ? this : current()).waitMasked(() -> due.reversed().forEach(Runnable::run));
        }
    }

    /// Has `hook` run before the interrupt. It must not throw.
    public void onCancel(Runnable hook) {
        synchronized (this) {
            if (hooks == null) {
                hooks = new ArrayList<>();
            }
            hooks.add(hook);
        }
        if (cancelled) {
            deliver();
        }
    }

    public synchronized void forget(Runnable hook) {
        if (hooks != null) {
            hooks.reversed().remove(hook);
        }
    }

    /// Runs `action` masked, along with any wait or run that it starts.
    public <T extends @Nullable Object, X extends Throwable> T masked(ScopedValue.CallableOp<T, X> action) throws X {
        mask();
        try {
            return bound(action);
        } finally {
            unmask();
        }
    }

    /// Runs `waits` masked, where none of the library's waits can be interrupted.
    public void waitMasked(Waits waits) {
        masked(() -> {
            try {
                waits.run();
                return this;
            } catch (InterruptedException e) {
                throw new AssertionError("a masked wait was interrupted", e);
            }
        });
    }

    private <T extends @Nullable Object, X extends Throwable> T bound(ScopedValue.CallableOp<T, X> action) throws X {
        return (CURRENT.isBound() && equals(CURRENT.get()))
                ? action.call()
                : ScopedValue.where(CURRENT, this).call(action);
    }

    /// Takes the value of a signal that is about to fire, whatever happens.
    <T> T complete(Signal<T> signal) throws InterruptedException {
        StopSignal suspended = watched;
        watched = null;
        try {
            return masked(signal::await);
        } finally {
            watched = suspended;
        }
    }

    /// For its own thread.
    public boolean isMasked() {
        return masks > 0;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // one thread writes
    public void mask() {
        masks++;
        setAside(cancelled ? interruptedAfterDelivery() : Thread.interrupted());
    }

    private synchronized boolean interruptedAfterDelivery() {
        return Thread.interrupted();
    }

    /// Clears the interrupt flag until the mask ends.
    public void setInterruptAside() {
        setAside(Thread.interrupted());
    }

    private void setAside(boolean interrupted) {
        interruptSetAside |= interrupted;
        if (interrupted && !cancelled) {
            dismissal().insist();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // one thread writes
    public void unmask() {
        if (--masks > 0) {
            return;
        }
        if (cancelled) {
            deliver();
        } else if (interruptSetAside) {
            thread.interrupt();
        }
        interruptSetAside = false;
    }

    /// Waits for [#unpark]. It may return early, so call it in a loop.
    public void park() throws InterruptedException {
        throwIfStopped();
        as(Activity.WAITING, scheduler::park);
    }

    /// Runs `waits` as `kind`, unless a caller has given them a kind already.
    public void as(Activity kind, Waits waits) throws InterruptedException {
        Activity outer = activity;
        activity = outer == null ? kind : outer;
        try {
            waits.run();
        } finally {
            activity = outer;
        }
    }

    public Activity activity() {
        return Objects.requireNonNullElse(activity, Activity.RUNNING);
    }

    public StackTraceElement[] stack() {
        return thread.getStackTrace();
    }

    /// Waits until `signal` fires, or for good if there is none.
    public void await(@Nullable StopSignal signal) throws InterruptedException {
        until(signal, () -> {
            while (true) {
                park();
            }
        });
    }

    /// Waits a few microseconds for `ready` without parking, and tells whether it came.
    public boolean spinUntil(BooleanSupplier ready, int pausesPerLook) {
        if (!scheduler.isRealTime()) {
            return false;
        }
        if (spinner == null) {
            spinner = new Spinner(thread);
        }
        return spinner.spinUntil(ready, pausesPerLook);
    }

    /// Runs `waits`, which must be the library's own, and abandons them when `stop` fires. Returns false if it did.
    public boolean until(@Nullable StopSignal stop, Waits waits) throws InterruptedException {
        if (stop == null) {
            waits.run();
            return true;
        }
        Runnable stopListening = stop.onFire(this::unpark);
        watched = stop;
        try {
            return bound(() -> {
                waits.run();
                return true;
            });
        } catch (Interrupts.Stopped _) {
            return false;
        } finally {
            watched = null;
            stopListening.run();
        }
    }

    /// A sleep of the library's own.
    public void pause(long nanos) throws InterruptedException {
        as(Activity.SLEEPING, () -> sleep(nanos));
    }

    public void sleep(long nanos) throws InterruptedException {
        throwIfStopped();
        long start = nanoTime();
        for (long left = nanos; left > 0; left = nanos - (nanoTime() - start)) {
            scheduler.parkNanos(left);
            throwIfStopped();
        }
    }

    private void throwIfStopped() throws InterruptedException {
        boolean interrupted = Thread.interrupted();
        if (masks > 0) {
            setAside(interrupted);
        } else if (interrupted || cancelled) {
            throw new InterruptedException();
        }
        if (watched != null && watched.isFired()) {
            throw new Interrupts.Stopped();
        }
    }

    public void unpark() {
        scheduler.unpark(thread);
    }

    /// Returns what cancels it.
    public Runnable schedule(long nanos, Runnable action) {
        return scheduler.schedule(nanos, action);
    }

    public Runnable resourceOpened() {
        return scheduler.resourceOpened();
    }

    public long nanoTime() {
        return scheduler.nanoTime();
    }

    /// Binds the fiber, and then runs its body. Lambdas would do it in twice the frames, which every waiting fork
    /// keeps.
    private final class Life implements Runnable {
        private final Consumer<Fiber> body;
        private boolean bound;

        Life(Consumer<Fiber> body) {
            this.body = body;
        }

        @Override
        public void run() {
            if (bound) {
                body.accept(Fiber.this);
                parent = null;
            } else {
                bound = true;
                ScopedValue.where(CURRENT, Fiber.this).run(this);
            }
        }
    }
}
