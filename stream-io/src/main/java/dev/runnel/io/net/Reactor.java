package dev.runnel.io.net;

import static dev.runnel.io.internal.Require.notNull;
import static java.util.Objects.requireNonNull;

import dev.runnel.Tasks;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.io.IOException;
import java.nio.channels.SelectableChannel;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/// An event loop on one platform thread. Any thread may use it.
///
/// In each turn it calls the [EventHandler]s whose channels are ready, then the timers that are due, then the tasks
/// that have been posted so far. What those post waits for the next turn, so nothing can starve the rest. Whatever one
/// of them throws is reported, and the others go on.
public final class Reactor implements Executor, AutoCloseable {
    // It is open, then closing, then its thread has ended. The lock guards that change, the posted tasks and the
    // registrations. Every task that was accepted while it was open runs, and then every registration is detached.

    private final Object lock = new Object();
    private final Demultiplexer demultiplexer;
    private final Consumer<? super Throwable> onFailure;
    private final Thread thread;
    private final Timers timers;
    private final IdentityHashMap<SelectableChannel, Registration> registrations = new IdentityHashMap<>();
    private ArrayDeque<Runnable> posted = new ArrayDeque<>();
    private ArrayDeque<Runnable> running = new ArrayDeque<>();
    private volatile boolean closing;

    /// The thread may be waiting, and nobody has woken it yet. This saves all but one system call for each turn.
    private boolean needsWaking;

    private Reactor(Demultiplexer demultiplexer, Consumer<? super Throwable> onFailure, boolean daemon) {
        this.demultiplexer = demultiplexer;
        this.onFailure = onFailure;
        this.timers = new Timers(this, demultiplexer);
        this.thread = Thread.ofPlatform()
                .name("runnel-reactor")
                .daemon(daemon)
                .inheritInheritableThreadLocals(false)
                .unstarted(this::run);
    }

    /// Starts a Reactor that prints failures to standard error. It keeps the JVM alive until it is closed.
    public static Reactor start() throws IOException {
        return start(Demultiplexer.open(), Reactor::print);
    }

    /// Starts a Reactor that owns `demultiplexer`, and gives `onFailure` what its handlers, timers and tasks throw.
    public static Reactor start(Demultiplexer demultiplexer, Consumer<? super Throwable> onFailure) {
        notNull(demultiplexer, "demultiplexer");
        return new Reactor(demultiplexer, notNull(onFailure, "onFailure"), false).started();
    }

    static Reactor startDaemon() throws IOException {
        return new Reactor(Demultiplexer.open(), Reactor::print, true).started();
    }

    /// Makes the channel of `handler` non-blocking, and calls the handler whenever it is ready for some of
    /// `operations`, which are bits of [java.nio.channels.SelectionKey]. A closed Reactor throws
    /// [RejectedExecutionException], and leaves the channel open.
    public Registration register(EventHandler handler, int operations) throws IOException {
        SelectableChannel channel =
                requireNonNull(notNull(handler, "handler").channel(), "handler must have a channel");
        Registration registration = new Registration(this, handler, channel, operations);
        channel.configureBlocking(false);
        synchronized (lock) {
            if (registrations.containsKey(channel)) {
                throw new IllegalArgumentException("handler must have a channel that is not registered yet");
            }
            execute(() -> registration.attach(demultiplexer));
            registrations.put(channel, registration);
        }
        return registration;
    }

    /// Runs `task` on the Reactor's thread, after the tasks before it and never within this call. A closed Reactor
    /// throws [RejectedExecutionException].
    @Override
    public void execute(Runnable task) {
        if (!post(notNull(task, "task"))) {
            throw closed();
        }
    }

    /// Runs `task` on the Reactor's thread after `delay`, unless the Reactor closes first. A closed Reactor throws
    /// [RejectedExecutionException].
    public Timer schedule(Duration delay, ThrowingRunnable task) {
        long nanos = Require.nanos(delay, "delay");
        notNull(task, "task");
        if (closing) {
            throw closed();
        }
        return timers.add(nanos, task);
    }

    /// Whether the caller is on the Reactor's thread.
    public boolean isCurrent() {
        return thread.equals(Thread.currentThread());
    }

    /// Runs the tasks posted so far, drops the timers, detaches every handler and closes its channel. It waits for
    /// all that, even if it is interrupted, unless it is called on the Reactor's thread.
    @Override
    public void close() {
        requestClose();
        if (!isCurrent()) {
            Tasks.joinUninterruptibly(thread);
        }
    }

    private void requestClose() {
        synchronized (lock) {
            if (closing) {
                return;
            }
            closing = true;
        }
        demultiplexer.wakeUp();
    }

    Timers timers() {
        return timers;
    }

    /// False if it is too late.
    boolean post(Runnable task) {
        boolean wake;
        synchronized (lock) {
            if (closing) {
                return false;
            }
            posted.add(task);
            wake = needsWaking && !isCurrent();
            needsWaking = false;
        }
        if (wake) {
            demultiplexer.wakeUp();
        }
        return true;
    }

    void runOrPost(Runnable task) {
        if (isCurrent()) {
            task.run();
        } else {
            post(task);
        }
    }

    boolean forget(Registration registration) {
        synchronized (lock) {
            return registrations.remove(registration.channel, registration);
        }
    }

    void guarded(ThrowingRunnable action) {
        try {
            action.run();
        } catch (Throwable failure) {
            report(failure);
        }
    }

    void report(Throwable failure) {
        // A task that keeps posting itself has to end this way.
        if (!(closing && failure instanceof RejectedExecutionException)) {
            Reports.deliver("reactor", failure, () -> onFailure.accept(failure));
        }
    }

    private Reactor started() {
        thread.start();
        return this;
    }

    private void run() {
        guarded(() -> {
            while (!closing) {
                Thread.interrupted(); // a flag that some task left would make every wait return at once
                demultiplexer.await(mayWait() ? timers.nanosToNext() : 0);
                timers.runDue();
                runTasks();
            }
        });
        synchronized (lock) {
            closing = true;
        }
        runTasks();
        remaining().forEach(Registration::detach);
        guarded(demultiplexer::close);
    }

    private boolean mayWait() {
        synchronized (lock) {
            needsWaking = posted.isEmpty() && !closing;
            return needsWaking;
        }
    }

    private void runTasks() {
        ArrayDeque<Runnable> tasks;
        synchronized (lock) {
            needsWaking = false;
            tasks = posted;
            posted = running;
            running = tasks;
        }
        for (Runnable task; (task = tasks.poll()) != null; ) {
            guarded(task::run);
        }
    }

    private List<Registration> remaining() {
        synchronized (lock) {
            return List.copyOf(registrations.values());
        }
    }

    private static RejectedExecutionException closed() {
        return new RejectedExecutionException("the Reactor is closed");
    }

    private static void print(Throwable failure) {
        Reports.print("reactor", failure);
    }
}
