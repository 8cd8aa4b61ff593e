package dev.runnel.tests.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.Tasks;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.Snapshot;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.StreamInterruptedException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("concurrent")
class TasksTest {
    @Test
    void itGivesItsResult() {
        Running<String> task = Tasks.fork(() -> "fig");
        assertThat(task.join()).isEqualTo("fig");
        assertThat(task.toFuture()).isCompletedWithValue("fig");
        assertThat(task.cancel()).isEqualTo(new Exit.Success<>("fig"));
        assertThat(task.snapshot().state()).isEqualTo(Snapshot.State.DOWNSTREAM);
    }

    @Test
    void itFailsAsARunDoes() {
        IOException failure = new IOException("disk");
        Running<String> task = Tasks.fork(() -> {
            throw failure;
        });
        assertThatThrownBy(task::join)
                .isInstanceOf(StreamException.class)
                .cause()
                .isSameAs(failure);
        assertThat(task.cancel()).isEqualTo(new Exit.Failure<>(failure));
    }

    @Test
    void cancellingItCancelsTheRunsInside() throws InterruptedException {
        List<String> events = new CopyOnWriteArrayList<>();
        CountDownLatch waiting = new CountDownLatch(1);
        Running<Long> task = Tasks.fork(() -> Stream.unwrapScoped(scope -> {
                    scope.onCancel(() -> events.add("hook"));
                    scope.onExit(_ -> events.add("released"));
                    waiting.countDown();
                    return Stream.<String>never();
                })
                .catchAll(_ -> Stream.of("recovered").tap(events::add))
                .runCount());
        waiting.await();

        assertThat(task.stop(Duration.ofMillis(1))).isInstanceOf(Exit.Cancelled.class);
        assertThat(events).containsExactly("hook", "released");
        assertThatThrownBy(task::join).isInstanceOf(StreamInterruptedException.class);
    }

    @Test
    void aReleaseThatThrowsMakesAFailureOfTheCancellation() throws InterruptedException {
        IOException stuck = new IOException("stuck");
        CountDownLatch waiting = new CountDownLatch(1);
        Running<Long> task = Tasks.fork(() -> Stream.unwrapScoped(scope -> {
                    scope.onExit(_ -> {
                        throw stuck;
                    });
                    waiting.countDown();
                    return Stream.never();
                })
                .runCount());
        waiting.await();
        assertThat(task.cancel()).isEqualTo(new Exit.Failure<>(stuck));
    }

    @Test
    void onlyItsThreadAndItsForksAreCurrent() {
        CompletableFuture<Running<List<Boolean>>> self = new CompletableFuture<>();
        self.complete(Tasks.fork(() -> List.of(
                self.get().isCurrent(),
                Stream.of(1).mapPar(2, _ -> self.get().isCurrent()).runHead().orElseThrow())));
        Running<List<Boolean>> task = self.join();

        assertThat(task.isCurrent()).isFalse();
        assertThat(task.join()).containsExactly(true, true);
        assertThat(Stream.of(task).filter(Running::isCurrent).fork(Sink.count()).join())
                .isZero();
    }

    @Test
    void anUninterruptibleJoinOutlastsAnInterruptAndKeepsIt() {
        CompletableFuture<Boolean> mayEnd = new CompletableFuture<>();
        Thread thread = Thread.startVirtualThread(mayEnd::join);

        Thread.currentThread().interrupt();
        assertThat(Tasks.joinUninterruptibly(thread, Duration.ofMillis(1))).isFalse();
        mayEnd.complete(true);
        Tasks.joinUninterruptibly(thread);

        assertThat(thread.isAlive()).isFalse();
        assertThat(Thread.interrupted()).isTrue();
    }
}
