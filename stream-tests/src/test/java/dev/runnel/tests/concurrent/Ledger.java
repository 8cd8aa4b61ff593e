package dev.runnel.tests.concurrent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;

/// Resources that log `+x` and `-x`, and note what a release must never meet.
final class Ledger {
    private final Queue<String> log = new ConcurrentLinkedQueue<>();
    private final Queue<String> faults = new ConcurrentLinkedQueue<>();
    private final Set<Object> open = ConcurrentHashMap.newKeySet();

    private final Set<Thread> interruptedByTest = ConcurrentHashMap.newKeySet();

    /// Interrupts as a stranger does, whom the library cannot hold off: one release that has started on `thread`
    /// already may meet it.
    void interrupt(Thread thread) {
        if (thread != Thread.currentThread()) {
            interruptedByTest.add(thread);
        }
        thread.interrupt();
    }

    <A> Stream<A> res(A name) {
        return Stream.acquireRelease(() -> acquire(name), this::release);
    }

    /// A resource for each number below `count`.
    Stream<Integer> each(int count) {
        return Stream.range(0, count).flatMap(this::res);
    }

    /// As [#each], from a pool of one.
    Stream<Integer> pooled(int count) {
        Semaphore pool = new Semaphore(1);
        return Stream.range(0, count)
                .flatMap(x -> Stream.acquireRelease(
                        () -> {
                            pool.acquire();
                            return acquire(x);
                        },
                        _ -> {
                            release(x);
                            pool.release();
                        }));
    }

    <A> Stream<A> using(String name, Stream<A> stream) {
        return Stream.<AutoCloseable, A>using(
                () -> {
                    acquire(name);
                    Thread opener = Thread.currentThread();
                    return () -> {
                        expect(opener == Thread.currentThread(), name + " is closed by its opener");
                        release(name);
                    };
                },
                _ -> stream);
    }

    void use(Object name) {
        expect(open.contains(name), name + " is open while in use");
    }

    void expect(boolean holds, String claim) {
        if (!holds) {
            faults.add(claim);
        }
    }

    Set<Object> open() {
        return Set.copyOf(open);
    }

    List<String> log() {
        return List.copyOf(log);
    }

    void assertBalanced() {
        assertThat(faults).as("broken expectations").isEmpty();
        assertThat(open).as("resources left open").isEmpty();
    }

    private <A> A acquire(A name) {
        expect(open.add(name), name + " is released before it is acquired again");
        log.add("+" + name);
        return name;
    }

    private void release(Object name) {
        expect(
                !Thread.currentThread().isInterrupted() || interruptedByTest.remove(Thread.currentThread()),
                name + " is released with the interrupt flag clear");
        log.add("-" + name);
        expect(open.remove(name), name + " is released once");
    }
}
