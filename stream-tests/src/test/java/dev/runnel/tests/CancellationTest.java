package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.option.Schedule;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.concurrent.Handoff;
import dev.runnel.runtime.function.ThrowingFunction;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// Law 5: cancellation is owned, atomic and awaited.
class CancellationTest extends Logged {
    private Stream<Object> guarded(Stream<Object> stream) {
        return stream.tapError(this::log).retry(Schedule.recurs(1)).catchAll(failure -> Stream.of(log(failure)));
    }

    @ParameterizedTest
    @EnumSource
    void everyWaitCanBeInterrupted(Way way) throws Exception {
        CompletableFuture<Object> future = new CompletableFuture<>();
        List<Stream<Object>> waits = List.of(
                Stream.never(),
                Stream.fromFuture(future),
                Stream.fromCallable(new Handoff<>()::take),
                Stream.generate(_ -> Clock.sleep(Duration.ofDays(1))));
        for (Stream<Object> wait : waits) {
            Task.blockedIn(() -> assertInterrupted(() -> way.collect(guarded(wait.onExit(this::logExit)))))
                    .interruptAndJoin();
            assertLog("Cancelled");
        }
        assertThat(future).isNotDone();
    }

    @Test
    void anEndlessStreamWithoutCallbacksCanBeInterrupted() {
        List<Stream<?>> endless = List.of(
                Stream.repeatValue(1),
                Stream.empty().forever(),
                Stream.range(0, Integer.MAX_VALUE).forever(),
                Stream.fail(e).retry(Schedule.recurs(Long.MAX_VALUE)));
        for (Stream<?> stream : endless) {
            Thread caller = Thread.currentThread();
            assertInterrupted(stream.onStart(() -> Thread.startVirtualThread(caller::interrupt))::runDrain);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aRunThatStartsInterruptedOpensNothing(Way way) {
        Thread.currentThread().interrupt();
        assertInterrupted(() -> way.collect(res(1)));
        assertLog("");
    }

    @ParameterizedTest
    @EnumSource
    void noThreadStartsAfterAnInterrupt(Way way) {
        InheritableThreadLocal<String> threads = new InheritableThreadLocal<>() {
            @Override
            protected String childValue(String parent) {
                return log("forked");
            }
        };
        threads.set("caller");
        assertInterrupted(
                () -> way.collect(Stream.generate(out -> out.write(1)).onStart(Thread.currentThread()::interrupt)));
        threads.remove();
        assertLog("");
    }

    @Test
    void noHandlerSeesAnInterruptInDisguise() {
        List<ThrowingFunction<InterruptedException, Exception>> disguises = List.of(
                interrupt -> interrupt,
                IOException::new,
                interrupt -> new IllegalStateException(new IOException(interrupt)),
                _ -> {
                    Thread.currentThread().interrupt();
                    return e;
                });
        for (var disguise : disguises) {
            ThrowingFunction<Object, Object> blocking = _ -> {
                try {
                    return interruptAndBlock(Thread.currentThread());
                } catch (InterruptedException interrupt) {
                    throw disguise.apply(interrupt);
                }
            };
            assertInterrupted(guarded(Stream.of(1).map(blocking))::runDrain);
            assertInterrupted(() -> Stream.of(1).attempt(blocking).runForEach(this::log));
            assertInterrupted(Stream.of(1).mapOrDivert(blocking, Exception.class, (x, _) -> log(x))::runDrain);
            assertInterrupted(() -> Stream.of(1).map(blocking).materialize().runForEach(this::log));
            assertLog("");
        }
    }

    @Test
    void anInterruptedGroupingHandsNothingOver() {
        ThrowingFunction<Integer, Integer> key = x -> x == 2 ? interruptAndBlock(Thread.currentThread()) : x;
        assertInterrupted(() -> Stream.of(1, 2).groupAdjacentBy(key).runForEach(this::log));
        assertInterrupted(() -> Stream.of(1, 2).groupedWeighted(9, key::apply).runForEach(this::log));
        assertLog("");
    }

    @Test
    void noHandlerSeesAnError() {
        Error fatal = new LinkageError();
        assertFails(guarded(res(1).map(_ -> raise(fatal))), "+1 -1", fatal);
    }

    @Test
    void takeLeavesTheRestInAQueue() {
        BlockingQueue<Integer> queue = new ArrayBlockingQueue<>(5, false, List.of(1, 2, 3, 4, 5));
        assertThat(Stream.repeatCallable(queue::take).take(1).runCollect()).containsExactly(1);
        assertThat(queue).containsExactly(2, 3, 4, 5);
    }

    @Test
    void aReleaseAfterAnInterruptRunsWithTheFlagClearAndMayRunAStream() {
        Stream<Integer> stream = Stream.of(1, 2).ensuring(() -> {
            log(Thread.currentThread().isInterrupted());
            log(Stream.range(0, 3).map(x -> x).runCount());
        });
        assertInterrupted(() -> stream.runForEach(_ -> Thread.currentThread().interrupt()));
        assertLog("false 3");
    }

    @Test
    void aReleaseThatWaitsIsLeftToFinish() throws Exception {
        Handoff<String> go = new Handoff<>();
        Stream<Object> stream = Stream.empty().ensuring(() -> log(go.take())).concat(res("next"));
        Task<?> run = Task.blockedIn(() -> assertInterrupted(stream::runDrain));
        run.thread().interrupt();
        go.offer("finished");
        run.join();
        assertLog("finished");
    }

    @Test
    void aReleaseThatFailsAfterAnInterruptIsSuppressed() {
        assertInterrupted(() -> Stream.of(1)
                        .ensuring(() -> raise(f))
                        .runForEach(_ -> interruptAndBlock(Thread.currentThread())))
                .hasSuppressedException(f);
    }

    @Test
    void aReleaseThatUsesUpTheCallersInterruptDoesNotLoseIt() {
        assertThatThrownBy(Stream.empty()
                .ensuring(() -> interruptAndBlock(Thread.currentThread()))
                .catchAll(_ -> res("handler"))::runDrain);
        assertThat(Thread.interrupted()).isTrue();
        assertLog("");
    }

    @Test
    void anUninterruptibleRegionFinishesAndThenTheRunEnds() throws Exception {
        Handoff<String> go = new Handoff<>();
        Stream<String> stream = Stream.repeatCallable(() -> Scope.uninterruptible(() -> log(go.take())));
        Task<?> run = Task.blockedIn(() -> assertInterrupted(stream::runDrain));
        run.thread().interrupt();
        go.offer("finished");
        run.join();
        assertLog("finished");
    }

    private Stream<Integer> hooked() {
        return Stream.scoped(scope -> {
            scope.onCancel(() -> log("hook"));
            scope.onExit(this::logExit);
            return 1;
        });
    }

    @Test
    void onCancelRunsBeforeTheFinalizersAndOnlyOnCancellation() {
        assertRuns(hooked().take(1), "1 Success");
        assertFails(hooked().map(_ -> raise(e)), "Failure:E", e);
        assertInterrupted(hooked().map(_ -> interruptAndBlock(Thread.currentThread()))::runDrain);
        assertLog("hook Cancelled");
        assertInterrupted(
                hooked().concat(Stream.fromCallable(() -> interruptAndBlock(Thread.currentThread())))::runDrain);
        assertLog("Success");
    }

    @Test
    void onCancelUnblocksAForkThatIgnoresInterrupts() {
        Thread caller = Thread.currentThread();
        Stream<Object> deaf = Stream.generate(_ -> Stream.scoped(scope -> {
                    CompletableFuture<String> killed = new CompletableFuture<>();
                    scope.onCancel(() -> killed.complete("killed"));
                    caller.interrupt();
                    return log(killed.join());
                })
                .runDrain());
        assertInterrupted(() -> Way.ZIP.collect(deaf));
        assertLog("killed");
    }

    @Test
    void aHookThatThrowsIsSuppressed() {
        assertInterrupted(Stream.scoped(scope -> {
                    scope.onCancel(() -> raise(f));
                    return interruptAndBlock(Thread.currentThread());
                })::runDrain)
                .hasSuppressedException(f);
    }

    @Test
    void aReleaseThatFailsInsideTheRunOfACallbackIsNotLost() throws Exception {
        Boom release = new Boom("release");
        CountDownLatch opened = new CountDownLatch(2);
        Stream<Object> inner = Stream.never().onStart(opened::countDown).ensuring(() -> {
            throw release;
        });
        var direct = Stream.fromCallable(inner::runCount).fork(Sink.drain());
        var parallel = Stream.of(1).mapPar(1, _ -> inner.runCount()).fork(Sink.drain());
        opened.await();

        assertThat(direct.cancel()).isEqualTo(new Exit.Failure<>(release));
        assertThat(parallel.cancel()).isEqualTo(new Exit.Failure<>(release));
    }
}
