package dev.runnel.io;

import dev.runnel.runtime.Clock;
import dev.runnel.runtime.spi.Scheduler;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicLong;

/// Real threads, and a clock that moves only when it is told to or when somebody sleeps.
final class ManualTime implements Scheduler {
    private record Alarm(long due, Runnable action) {}

    private final Scheduler real = Clock.scheduler();
    private final AtomicLong now = new AtomicLong();
    private final BlockingQueue<Alarm> alarms = new PriorityBlockingQueue<>(1, Comparator.comparingLong(Alarm::due));
    final List<Duration> sleeps = new CopyOnWriteArrayList<>();

    void advance(Duration duration) {
        now.addAndGet(duration.toNanos());
        for (Alarm alarm : List.copyOf(alarms)) {
            if (alarm.due <= now.get() && alarms.remove(alarm)) {
                alarm.action.run();
            }
        }
    }

    /// Waits until an alarm is set.
    Duration awaitAlarm() throws InterruptedException {
        Alarm next = alarms.take();
        alarms.add(next);
        return Duration.ofNanos(next.due - now.get());
    }

    void advanceToNextAlarm() throws InterruptedException {
        advance(awaitAlarm());
    }

    @Override
    public long nanoTime() {
        return now.get();
    }

    @Override
    public Runnable schedule(long nanos, Runnable action) {
        Alarm alarm = new Alarm(now.get() + nanos, action);
        alarms.add(alarm);
        return () -> alarms.remove(alarm);
    }

    @Override
    public void parkNanos(long nanos) {
        sleeps.add(Duration.ofNanos(nanos));
        advance(Duration.ofNanos(nanos));
    }

    @Override
    public boolean isRealTime() {
        return false;
    }

    @Override
    public Thread newThread(Runnable body) {
        return real.newThread(body);
    }

    @Override
    public void start(Thread thread) {
        real.start(thread);
    }

    @Override
    public void park() {
        real.park();
    }

    @Override
    public void unpark(Thread thread) {
        real.unpark(thread);
    }

    @Override
    public void interrupt(Thread thread) {
        real.interrupt(thread);
    }

    @Override
    public void join(Thread thread) throws InterruptedException {
        real.join(thread);
    }
}
