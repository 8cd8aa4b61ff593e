package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// `Stream.generate` and `Channel.of`, driven directly and pulled.
class BlockingBodyTest extends Logged {
    private final Stream<Integer> careful = Stream.generate(out -> {
        try {
            out.write(1);
            log("more");
            out.writeAll(List.of(2, 3));
        } catch (Exception unexpected) {
            log("caught");
        } finally {
            log("finally:" + Thread.currentThread().isInterrupted());
        }
    });

    @Test
    void writeReturnsWhenTheNextElementIsWanted() {
        assertRuns(careful, "1 more 2 3 finally:false");
    }

    @Test
    void aStopOrADownstreamFailurePassesCatchAndRunsFinally() {
        assertRuns(careful.take(1).concat(Stream.of(9)), "1 finally:false 9");
        assertRuns(careful.take(2), "1 more 2 finally:false");
        assertFails(careful.map(_ -> raise(e)), "finally:false", e);
    }

    @Test
    void catchingTheStopChangesNothing() {
        Stream<Integer> stubborn = Stream.generate(out -> {
            for (int i = 1; i <= 3; i++) {
                int element = i;
                log(catchThrowable(() -> out.write(element)) instanceof Error);
            }
        });
        assertRuns(stubborn.take(1), "1 true true true");
        assertFails(stubborn.map(_ -> raise(e)), "true true true", e);
    }

    @Test
    void wrappingTheStopChangesNothing() {
        assertRuns(
                Stream.generate(out -> raise(new IllegalStateException(catchThrowable(() -> out.write(1)))))
                        .take(1),
                "1");
    }

    @ParameterizedTest
    @EnumSource
    void aReleaseInTheBodyThatFailsIsNotLost(Way way) {
        Stream<Integer> withResource = Stream.generate(out -> {
            try (AutoCloseable _ = () -> raise(f)) {
                out.write(1);
            }
        });
        Stream<Integer> withFinally = Stream.generate(out -> {
            try {
                out.write(1);
            } finally {
                raise(f);
            }
        });
        for (Stream<Integer> stream : List.of(withResource, withFinally)) {
            Boom downstream = new Boom("downstream");
            assertThatThrownBy(() -> way.collect(stream.take(1))).isSameAs(f);
            assertThatThrownBy(() -> way.collect(stream.map(_ -> raise(downstream))))
                    .isSameAs(downstream)
                    .hasSuppressedException(f);
        }
    }

    @Test
    void readThrowsUpstreamsFailureAndKeepsReturningNullAtTheEnd() {
        Pipeline<Object, Object> reader =
                Pipeline.fromChannel(Channel.<Chunk<Object>, Chunk<Object>, Void>of((in, out) -> {
                    for (int i = 0; i < 3; i++) {
                        try {
                            log(in.read());
                        } catch (Boom failure) {
                            out.write(Chunk.of(failure));
                        }
                    }
                    return null;
                }));
        assertRuns(res(1).via(reader), "+1 [1] -1 null null");
        assertRuns(Stream.of(1).concat(Stream.fail(e)).via(reader), "[1] E E");
    }

    @ParameterizedTest
    @EnumSource
    void anOutputRefusesOtherThreadsAndLateWrites(Way way) throws Exception {
        AtomicReference<Output<Integer>> leaked = new AtomicReference<>();
        assertThat(way.collect(Stream.<Integer>generate(out -> {
                    leaked.set(out);
                    log(catchThrowable(CompletableFuture.runAsync(() -> out.write(1), Thread::startVirtualThread)::join)
                            .getCause()
                            .getClass()
                            .getSimpleName());
                    out.write(2);
                })))
                .containsExactly(2);
        assertLog("IllegalStateException");
        assertThatIllegalStateException().isThrownBy(() -> leaked.get().write(3));
    }

    @Test
    void aBodyMayWriteFromTheCallbackOfARunOfItsOwn() {
        Stream<Integer> relay = Stream.generate(out -> inRes("r", 1, 2).runForEach(out::write));
        assertRuns(relay, "+r 1 2 -r");
        assertRuns(relay.take(1), "+r 1 -r");
        assertFails(relay.map(_ -> raise(e)), "+r -r", e);
    }

    @ParameterizedTest
    @EnumSource
    void onlyAPulledBodyGetsAThreadAndThatEndsWithTheRun(Way way) {
        Thread caller = Thread.currentThread();
        List<Thread> threads = new ArrayList<>();
        Stream<Integer> body = Stream.generate(out -> {
            threads.add(Thread.currentThread());
            out.write(1);
            out.write(2);
        });
        List<Stream<?>> endings =
                List.of(body, body.take(1), body.map(_ -> raise(e)), body.map(_ -> interruptAndBlock(caller)));
        for (Stream<?> stream : endings) {
            catchThrowable(() -> way.consume(stream, _ -> log(Thread.currentThread() == caller)));
            Thread.interrupted();
            assertThat(threads.removeLast())
                    .matches(thread -> way == Way.RUN ? thread == caller : thread.isVirtual() && !thread.isAlive());
        }
        assertLog("true true true");
    }

    @Test
    void aBlockingSinkRunsOnTheCallersThread() {
        Sink<Object, Thread> sink =
                Sink.fromChannel(Channel.of((in, _) -> in.read() == null ? null : Thread.currentThread()));
        assertThat(Stream.of(1).run(sink)).isSameAs(Thread.currentThread());
    }
}
