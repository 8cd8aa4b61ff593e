package dev.runnel.testkit;

import dev.runnel.runtime.spi.Scheduler;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A clock that moves only when all its threads are at rest. Its *members* are the test's thread, every fork, and a
/// thread for each timer action.
///
/// A member is *active* or *resting*, and `active` counts the former. The monitor guards everything.
///
/// - A member is counted before it starts, and wakes its joiners before it leaves.
/// - It goes to rest by itself, but is counted again by whoever wakes it. So the count is never zero while anybody has
///   work to do, also outside the library.
/// - Whoever brings the count to zero decides what happens next: see [#moveOn].
final class VirtualScheduler implements Scheduler {
    static final long FOREVER = Long.MAX_VALUE;
    private static final long MOST_TIMERS = 10_000_000;

    /// A rest is often shorter than it takes to park and wake a thread.
    private static final int SPINS = 500;

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private static final class Member {
        final Thread thread;
        final List<Member> joiners = new ArrayList<>(0);
        volatile boolean resting;
        boolean permit;

        Member(Thread thread) {
            this.thread = thread;
        }
    }

    private record Timer(long deadline, long sequence, Runnable action) {}

    /// What the test waits for in [#await].
    private record Goal(BooleanSupplier condition, long deadline) {
        boolean needsTheOutside() {
            return deadline == FOREVER && !condition.getAsBoolean();
        }
    }

    final Scheduler real;
    final Leaks leaks = new Leaks();
    private final Map<Thread, Member> members = new LinkedHashMap<>();
    private final TreeSet<Timer> timers =
            new TreeSet<>(Comparator.comparingLong(Timer::deadline).thenComparingLong(Timer::sequence));
    private final Member test = new Member(Thread.currentThread());
    private volatile long now;
    private volatile boolean everyMemberHasACore;
    private int active = 1;
    private long timersSet;
    private long timersFired;
    private long progress;
    private int forks;
    private int outsideWaits;
    private @Nullable Goal goal;
    private @Nullable AssertionError failure;

    /// The interrupt that came with the failure did not free the test's thread, whose waits now throw.
    private boolean hopeless;

    /// The calling thread becomes the test's.
    VirtualScheduler(Scheduler real) {
        this.real = real;
        members.put(test.thread, test);
    }

    @Override
    public long nanoTime() {
        return now;
    }

    @Override
    public boolean isRealTime() {
        return false;
    }

    @Override
    public Thread newThread(Runnable body) {
        return real.newThread(() -> {
            try {
                body.run();
            } finally {
                leave();
            }
        });
    }

    @Override
    public synchronized void start(Thread thread) {
        members.put(thread, new Member(thread));
        active++;
        forks++;
        real.start(thread);
    }

    private synchronized void leave() {
        Objects.requireNonNull(members.remove(Thread.currentThread())).joiners.forEach(this::wake);
        active--;
        moveOn();
    }

    @Override
    public void join(Thread thread) throws InterruptedException {
        while (enlistAsJoiner(thread)) {
            park();
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
        thread.join();
    }

    private synchronized boolean enlistAsJoiner(Thread thread) {
        Member target = members.get(thread);
        Member joiner = members.get(Thread.currentThread());
        return target != null && joiner != null && target.joiners.add(joiner);
    }

    @Override
    public void park() {
        Member self = rest();
        if (self == null) {
            real.park();
            return;
        }
        for (int i = 0; i < SPINS && self.resting && everyMemberHasACore; i++) {
            Thread.onSpinWait();
        }
        while (self.resting && !self.thread.isInterrupted()) {
            real.park();
        }
        resume(self);
    }

    private synchronized @Nullable Member rest() {
        Member self = members.get(Thread.currentThread());
        if (self != null && !self.permit && !self.thread.isInterrupted()) {
            everyMemberHasACore = members.size() <= CORES;
            self.resting = true;
            active--;
            moveOn();
        }
        return self;
    }

    private synchronized void resume(Member self) {
        wake(self); // an interrupt from outside has not
        self.permit = false;
        if (hopeless && self.equals(test)) {
            throwIfFailed();
        }
    }

    @Override
    public void parkNanos(long nanos) {
        Thread sleeper = Thread.currentThread();
        Runnable cancel = setTimer(nanos, () -> unpark(sleeper));
        try {
            park();
        } finally {
            cancel.run();
        }
    }

    @Override
    public synchronized void unpark(Thread thread) {
        Member member = members.get(thread);
        if (member == null) {
            real.unpark(thread);
        } else {
            wake(member);
        }
    }

    private void wake(Member member) {
        member.permit = true;
        if (member.resting) {
            member.resting = false;
            active++;
            real.unpark(member.thread);
        }
    }

    @Override
    public void interrupt(Thread thread) {
        real.interrupt(thread);
        unpark(thread);
    }

    @Override
    public Runnable schedule(long nanos, Runnable action) {
        return setTimer(nanos, () -> start(newThread(action)));
    }

    private synchronized Runnable setTimer(long nanos, Runnable action) {
        Timer timer = new Timer(after(nanos), timersSet++, action);
        timers.add(timer);
        return () -> cancel(timer);
    }

    private synchronized void cancel(Timer timer) {
        timers.remove(timer);
    }

    private long after(long nanos) {
        return now + Math.min(nanos, FOREVER - now);
    }

    @Override
    public Runnable resourceOpened() {
        return leaks.opened();
    }

    /// While everybody rests: fires what is due now, or else answers the test, or else moves to the next timer.
    private void moveOn() {
        while (active == 0) {
            progress++;
            long next = timers.isEmpty() ? FOREVER : timers.first().deadline;
            if (outsideWaits > 0 && next > now && (goal == null || goal.needsTheOutside())) {
                return;
            } else if (goal != null && (next > now || next == FOREVER) && isDecided(goal, next)) {
                goal = null;
                wake(test);
            } else if (next == FOREVER) {
                fail("deadlock: every thread waits, and no timer is set");
            } else if (++timersFired > MOST_TIMERS && (failure == null || timersFired > 2 * MOST_TIMERS)) {
                fail(MOST_TIMERS + " timers have fired, and the test is still waiting. Does a stream tick forever?");
            } else {
                now = next;
                timers.removeFirst().action.run();
            }
        }
    }

    private boolean isDecided(Goal wanted, long next) {
        if (wanted.condition.getAsBoolean()) {
            return true;
        }
        if (next <= wanted.deadline && next != FOREVER) {
            return false;
        }
        now = wanted.deadline == FOREVER ? now : wanted.deadline;
        return true;
    }

    /// For the test's thread: lets the others run, and time pass, until they rest with `condition` true, `nanos`
    /// have passed, or nothing more can happen. An interrupt does not end the wait, but a failure does.
    boolean await(BooleanSupplier condition, long nanos) {
        if (!isTestThread()) {
            throw new IllegalStateException("only the test's own thread can wait for the others; use Clock.sleep here");
        }
        boolean interrupted = false;
        AssertionError earlier = failure();
        for (setGoal(new Goal(condition, after(nanos))); hasGoal() && Objects.equals(earlier, failure()); park()) {
            interrupted |= Thread.interrupted();
        }
        setGoal(null);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return condition.getAsBoolean();
    }

    boolean isTestThread() {
        return test.thread.equals(Thread.currentThread());
    }

    private synchronized void setGoal(@Nullable Goal wanted) {
        goal = wanted;
    }

    private synchronized boolean hasGoal() {
        return goal != null;
    }

    synchronized void countOutsideWaits(int change) {
        outsideWaits += change;
    }

    /// Changes whenever all its threads have come to rest.
    synchronized long progress() {
        return progress;
    }

    synchronized void noteProgress() {
        progress++;
    }

    synchronized int forks() {
        return forks;
    }

    synchronized List<Thread> liveForks() {
        return members.keySet().stream()
                .filter(thread -> !thread.equals(test.thread))
                .toList();
    }

    /// Fails the test, and interrupts everybody so that it can end.
    synchronized void fail(String reason) {
        hopeless = failure != null;
        if (failure == null) {
            failure = new AssertionError("At " + Timeline.format(now) + ", " + reason + "\n" + whoWaitsWhere());
        }
        List.copyOf(members.keySet()).forEach(this::interrupt);
    }

    synchronized String whoWaitsWhere() {
        return members.values().stream()
                .map(member -> Stacks.describe(
                        (member.equals(test) ? "the test" : "fork #" + member.thread.threadId())
                                + (member.resting ? " waits" : " is busy, or blocked outside the library,"),
                        member.thread.getStackTrace()))
                .collect(Collectors.joining("\n"));
    }

    synchronized @Nullable AssertionError failure() {
        return failure;
    }

    synchronized void throwIfFailed() {
        if (failure != null) {
            throw failure;
        }
    }
}
