package dev.runnel.internal.concurrent;

import dev.runnel.runtime.function.ThrowingFunction;
import dev.runnel.runtime.internal.executor.Crew;
import dev.runnel.runtime.internal.executor.Member;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A [ParallelMap] that delivers in the order of its input. A failure sets the *cutoff*: earlier tasks finish and are
/// delivered, and later ones are cancelled or discarded. The cutoff only ever moves to an earlier task.
class OrderedMap<A, B> extends ParallelMap<A, B> {
    // The tasks that are admitted and not yet delivered.
    private @Nullable Task<A, B> first;
    private @Nullable Task<A, B> last;

    long cutoff = Long.MAX_VALUE;

    OrderedMap(Crew<B> crew, int limit, long window, ThrowingFunction<? super A, ? extends B> function) {
        super(crew, limit, window, function);
    }

    @Override
    final void admitted(Task<A, B> task) {
        if (last == null) {
            first = task;
        } else {
            last.nextInOrder = task;
        }
        last = task;
        schedule(task);
    }

    void schedule(Task<A, B> task) {
        ready(task);
    }

    @Override
    void finished(Task<A, B> task) {
        task.finished = true;
        for (Task<A, B> due = first; due != null && due.finished; due = first) {
            deliver(due, due.index < cutoff ? due.result : null);
            first = due.nextInOrder;
            due.nextInOrder = null;
        }
        if (first == null) {
            last = null;
        }
    }

    @Override
    final void upstreamFailed(Throwable cause) {
        lock.lock();
        if (cutoff == Long.MAX_VALUE) {
            super.upstreamFailed(cause);
        }
        lock.unlock();
    }

    @Override
    final void failed(Task<A, B> task, Throwable cause) {
        lock.lock();
        if (task.index < cutoff) {
            cutoff = task.index;
            crew.atEnd(null, cause);
        }
        lock.unlock();
        discardFrom(task.index);
        cancelUpstream();
        doomFrom(task).forEach(Member::cancel);
    }

    /// Its own worker goes too, since the failure may have been an interrupt.
    private List<Member> doomFrom(Task<A, B> task) {
        List<Member> doomed = new ArrayList<>();
        lock.lock();
        for (Task<A, B> later = task; later != null; later = later.nextInOrder) {
            if (later.worker != null) {
                later.worker.doomed = true;
                doomed.add(later.worker.member);
            }
        }
        lock.unlock();
        return doomed;
    }

    @Override
    final void discardFrom(long index) {
        lock.lock();
        cutoff = Math.min(cutoff, index);
        lock.unlock();
        super.discardFrom(index);
    }
}
