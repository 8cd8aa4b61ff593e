package dev.runnel.tests.concurrent;

import static dev.runnel.tests.concurrent.Fixtures.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.spi.Scheduler;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;

/// The real scheduler, with a record of the threads that it starts.
final class Forks implements Scheduler {
    /// What a run delivered, and what it then threw, or null.
    record Outcome<A>(List<A> elements, Throwable failure) {
        void is(List<A> expected, Throwable ending) {
            assertThat(failure).isSameAs(ending);
            assertThat(elements).isEqualTo(expected);
        }
    }

    private static final Scheduler SYSTEM = Clock.scheduler();

    private final Queue<Thread> started = new ConcurrentLinkedQueue<>();
    private final AtomicLong wakeUps = new AtomicLong();

    /// Runs `stream` on this thread, and checks that it leaves no thread behind.
    static <A> Outcome<A> outcome(Stream<A> stream) {
        Forks forks = new Forks();
        List<A> elements = new ArrayList<>();
        Throwable failure = catchThrowable(() -> Clock.callWith(forks, () -> stream.run(Sink.forEach(elements::add))));
        forks.assertAllEnded();
        return new Outcome<>(elements, failure);
    }

    /// As [#outcome], for a run that must end well.
    static <A> List<A> collect(Stream<A> stream) {
        Outcome<A> outcome = outcome(stream);
        assertThat(outcome.failure).isNull();
        return outcome.elements;
    }

    <A, R> Running<R> fork(Stream<A> stream, Sink<? super A, R> sink) throws Exception {
        return Clock.callWith(this, () -> stream.fork(sink));
    }

    /// Forks a run that collects, and returns once it can go no further.
    <A> Running<Chunk<A>> forkToRest(Stream<A> stream) throws Exception {
        Running<Chunk<A>> running = fork(stream, Sink.collectAll());
        awaitRest();
        return running;
    }

    /// Waits until every thread has ended, or is parked without a deadline and has not been woken during the scan.
    void awaitRest() {
        until(() -> {
            long before = wakeUps.get();
            return allRest() && allRest() && wakeUps.get() == before;
        });
    }

    private boolean allRest() {
        return started.stream().allMatch(Forks::rests);
    }

    /// A fork that gives way to other virtual threads is parked too, but will go on by itself.
    private static boolean rests(Thread thread) {
        return !thread.isAlive()
                || (thread.getState() == Thread.State.WAITING
                        && Arrays.stream(thread.getStackTrace())
                                .noneMatch(frame -> frame.getClassName().endsWith(".Fairness"))
                        && thread.getState() == Thread.State.WAITING);
    }

    int startedCount() {
        return started.size();
    }

    void assertAllEnded() {
        assertThat(started).as("threads that outlive their run").noneMatch(Thread::isAlive);
    }

    @Override
    public void start(Thread thread) {
        SYSTEM.start(thread);
        started.add(thread);
        wakeUps.incrementAndGet();
    }

    @Override
    public long nanoTime() {
        return SYSTEM.nanoTime();
    }

    @Override
    public boolean isRealTime() {
        return true;
    }

    @Override
    public Thread newThread(Runnable body) {
        return SYSTEM.newThread(body);
    }

    @Override
    public void park() {
        SYSTEM.park();
    }

    @Override
    public void parkNanos(long nanos) {
        SYSTEM.parkNanos(nanos);
    }

    @Override
    public void unpark(Thread thread) {
        SYSTEM.unpark(thread);
        wakeUps.incrementAndGet();
    }

    @Override
    public void interrupt(Thread thread) {
        SYSTEM.interrupt(thread);
        wakeUps.incrementAndGet();
    }

    @Override
    public void join(Thread thread) throws InterruptedException {
        SYSTEM.join(thread);
    }

    @Override
    public Runnable schedule(long nanos, Runnable action) {
        return SYSTEM.schedule(nanos, action);
    }
}
