package dev.runnel.internal.concurrent;

import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.internal.buffer.Claim;
import dev.runnel.runtime.internal.executor.Boundary;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Member;
import dev.runnel.runtime.internal.executor.Node;
import dev.runnel.runtime.internal.fiber.Fiber;
import dev.runnel.runtime.internal.fiber.SpinningLock;
import dev.runnel.runtime.internal.fiber.Waiters;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Up to `limit` forks that claim the elements written to this outlet, as *tasks*.
///
/// A task is *admitted* when the window has room, becomes *ready*, is *claimed* by a worker, and is *finished*; or it
/// is discarded unclaimed. Subclasses say when an admitted task is ready, and when room comes back. Each task retains
/// its element's claim until [#finished].
///
/// One lock guards everything, subclasses included. While it is free:
///
/// - If a task is ready and fewer than `limit` workers are busy, then some worker is *searching*: it has been started
///   or woken, and will look at the ready tasks. When it claims one it recruits more. So workers are started only as
///   fast as they block, and a cheap function keeps one or two.
/// - Upstream waits for as long as `held` has elements that the window had no room for.
abstract class Workers<A, B> extends Boundary<A> {
    /// More idle workers than this leave.
    private static final int MOST_IDLE = 1024;

    /// Many busy workers mean that calls block, and waking one after another would then take longer than the calls.
    private static final int BUSY_PER_SEARCHER = 2;

    static final class Task<A, B> {
        final A input;
        final @Nullable Claim claim;
        final long index;

        @Nullable
        Worker worker;

        @Nullable
        B result;

        boolean finished;

        @Nullable
        Task<A, B> nextReady;

        @Nullable
        Task<A, B> nextInOrder;

        @Nullable
        Task<A, B> nextOfKey;

        Task(A input, @Nullable Claim claim, long index) {
            this.input = input;
            this.claim = claim;
            this.index = index;
        }
    }

    static final class Worker {
        final Member member;

        /// It is about to be cancelled, so it must claim nothing more.
        boolean doomed;
        /// The index of its task, or -1.
        long busyWith = -1;

        Worker(Workers<?, ?> pool) {
            this.member = pool.crew.spawn(self -> pool.work(this, self));
        }
    }

    final Crew<B> crew;
    final SpinningLock lock = new SpinningLock();

    private final int limit;
    private final Waiters upstream = new Waiters(lock);
    private final Waiters idle = new Waiters(lock);
    private final Set<Worker> hired = new HashSet<>();
    private int idleCount;
    private int searchers;

    /// Set before the first task is admitted.
    private @Nullable Member feeder;

    private long room;
    private long admitted;
    private Chunk<A> held = Chunk.empty();
    private @Nullable Claim heldClaim;

    /// No task will be admitted any more.
    private boolean closed;

    private int readyCount;
    private @Nullable Task<A, B> firstReady;
    private @Nullable Task<A, B> lastReady;

    Workers(Crew<B> crew, int limit, long window) {
        super(crew.served());
        this.crew = crew;
        this.limit = limit;
        this.room = window;
    }

    /// Returns what one worker does with each of its tasks, outside the lock. It throws nothing.
    abstract Consumer<Task<A, B>> job(Member member);

    /// Called under the lock for each task, when its worker has done with it or it is discarded.
    abstract void finished(Task<A, B> task);

    /// Called under the lock.
    void admitted(Task<A, B> task) {
        ready(task);
    }

    abstract void upstreamFailed(Throwable cause);

    /// Runs `source` into this outlet, on a fork.
    final void start(Node<A> source) {
        crew.onCancel(() -> discardFrom(0));
        crew.spawn(member -> {
            feeder = member;
            try {
                if (member.run(source, this) instanceof Exit.Failure<?> failed) {
                    upstreamFailed(failed.cause());
                }
            } finally {
                close();
            }
        });
    }

    /// The workers that have a task, the oldest first.
    final List<Fiber> busy() {
        Map<Long, Fiber> busy = new TreeMap<>();
        lock.lock();
        hired.stream().filter(it -> it.busyWith >= 0).forEach(it -> busy.put(it.busyWith, it.member.fiber()));
        lock.unlock();
        return List.copyOf(busy.values());
    }

    /// Hands the task's claim to the consumer, with its result unless it has none to deliver.
    final void deliver(Task<A, B> task, @Nullable B result) {
        if (result == null && task.claim != null) {
            task.claim.spoil(null);
        }
        crew.buffer().force(result, task.claim);
    }

    final void cancelUpstream() {
        Objects.requireNonNull(feeder).cancel();
    }

    @Override
    public final boolean accept(A element) {
        Claim claim = leases().claim();
        lock.lock();
        if (room > 0 && !closed) {
            admit(element, claim);
            unlockAndRecruit();
            return true;
        }
        return hold(Chunk.of(element), claim);
    }

    @Override
    public final boolean acceptAll(Chunk<A> chunk, int from) {
        Claim claim = leases().claim();
        lock.lock();
        return hold(chunk.drop(from), claim);
    }

    private boolean hold(Chunk<A> elements, @Nullable Claim claim) {
        held = closed ? Chunk.empty() : elements;
        heldClaim = claim;
        admitHeld();
        unlockAndRecruit();
        try {
            for (lock.lock(); !held.isEmpty(); lock.lock()) {
                crew.tally().heldBack(run.fiber(), upstream.unlockAndEnlist(run.fiber()));
            }
        } catch (InterruptedException e) {
            close(); // or a task might be admitted with a claim that has lapsed
            return fail(e);
        }
        boolean wanted = !closed;
        lock.unlock();
        if (!wanted) {
            cancelUpstream(); // it is about to be; a plain stop would look like a success to its finalizers
        }
        return !run.halted();
    }

    /// Gives `count` places of the window back.
    final void makeRoom(int count) {
        if (count == 0) {
            return;
        }
        lock.lock();
        room += count;
        boolean wasHolding = !held.isEmpty();
        admitHeld();
        boolean wantsMore = wasHolding && held.isEmpty();
        unlockAndRecruit();
        if (wantsMore) {
            lock.lock();
            upstream.unlockAndWakeOne();
        }
    }

    private void admitHeld() {
        int count = (int) Math.min(room, held.size());
        for (int i = 0; i < count; i++) {
            admit(held.get(i), heldClaim);
        }
        held = held.drop(count);
    }

    private void admit(A element, @Nullable Claim claim) {
        if (claim != null) {
            claim.retain();
        }
        room--;
        admitted(new Task<>(element, claim, admitted++));
    }

    final void ready(Task<A, B> task) {
        if (lastReady == null) {
            firstReady = task;
        } else {
            lastReady.nextReady = task;
        }
        lastReady = task;
        readyCount++;
    }

    private @Nullable Task<A, B> pollReady() {
        Task<A, B> task = firstReady;
        if (task != null) {
            readyCount--;
            firstReady = task.nextReady;
            task.nextReady = null;
            if (firstReady == null) {
                lastReady = null;
            }
        }
        return task;
    }

    /// Admits nothing more.
    private void close() {
        discardFrom(Long.MAX_VALUE);
    }

    /// Admits nothing more, and discards the ready tasks from `index` on.
    void discardFrom(long index) {
        lock.lock();
        closed = true;
        held = Chunk.empty();
        List<Task<A, B>> kept = new ArrayList<>();
        for (Task<A, B> task = pollReady(); task != null; task = pollReady()) {
            if (task.index < index) {
                kept.add(task);
            } else {
                finished(task);
            }
        }
        kept.forEach(this::ready);
        searchers += idleCount;
        idleCount = 0;
        idle.unlockAndWake(Integer.MAX_VALUE);
        lock.lock();
        upstream.unlockAndWakeOne();
    }

    private void unlockAndRecruit() {
        int busy = hired.size() - idleCount - searchers;
        int missing = Math.min(readyCount, 1 + busy / BUSY_PER_SEARCHER) - searchers;
        if (missing <= 0) {
            lock.unlock();
        } else if (idleCount > 0) {
            int woken = Math.min(missing, idleCount);
            idleCount -= woken;
            searchers += woken;
            idle.unlockAndWake(woken);
        } else {
            try {
                for (; missing > 0 && hired.size() < limit; missing--) {
                    hired.add(new Worker(this));
                    searchers++;
                }
            } finally {
                lock.unlock();
            }
        }
    }

    private void work(Worker worker, Member member) {
        Consumer<Task<A, B>> job = job(member);
        lock.lock();
        searchers--;
        for (Task<A, B> task = claim(worker); task != null; task = claim(worker)) {
            job.accept(task);
            lock.lock();
            task.worker = null;
            worker.busyWith = -1;
            finished(task);
        }
    }

    /// Called under the lock, which it releases. Returns null if the worker is to leave.
    private @Nullable Task<A, B> claim(Worker worker) {
        while (!worker.doomed) {
            Task<A, B> task = pollReady();
            if (task != null) {
                task.worker = worker;
                worker.busyWith = task.index;
                unlockAndRecruit();
                return task;
            }
            if (closed || idleCount == MOST_IDLE) {
                break;
            }
            awaitWork(worker.member.fiber());
        }
        hired.remove(worker);
        unlockAndRecruit();
        return null;
    }

    /// Waits, without the lock, until a task may be ready. Cancellation closes the pool, which ends the wait. It
    /// does not spin, since upstream or the consumer needs the carrier to make work.
    private void awaitWork(Fiber fiber) {
        idleCount++;
        fiber.waitMasked(() -> idle.unlockAndAwait(fiber));
        lock.lock();
        searchers--;
    }
}
