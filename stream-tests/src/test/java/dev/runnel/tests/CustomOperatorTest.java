package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Operator;
import dev.runnel.runtime.Page;
import dev.runnel.runtime.SinkOperator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Gatherer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/// The protocol of [Operator] and [SinkOperator], and gatherers.
class CustomOperatorTest extends Logged {
    private final Pipeline<Integer, Integer> traced = Pipeline.of(Traced::new);
    private final Stream<Integer> pausing = Stream.generate(out -> {
        out.write(1);
        out.idle();
        log("waits");
        out.write(2);
    });

    /// Logs each call. It passes elements on, stops at 0, and throws at a negative one.
    private class Traced implements Operator<Integer, Integer> {
        @Override
        public void start(Downstream<Integer> out) {
            log("start");
        }

        @Override
        public void element(Integer element, Downstream<Integer> out) throws Boom {
            out.emit(element);
            if (element == 0) {
                out.stop();
            } else if (element < 0) {
                throw f;
            }
        }

        @Override
        public void idle(Downstream<Integer> out) {
            log("idle");
        }

        @Override
        public void end(Downstream<Integer> out) {
            log("end");
        }

        @Override
        public void beforeFailure(Downstream<Integer> out) {
            log("beforeFailure");
        }

        @Override
        public void close(Exit<Void> exit) {
            logExit(exit);
        }
    }

    private final class TracedSink extends Traced implements SinkOperator<Integer, String> {
        @Override
        public String result() {
            return log("result");
        }
    }

    @Test
    void theCallsOfAnOperatorForEachEnding() {
        assertRuns(inRes("r", 1, 2).via(traced), "start +r 1 2 -r end Success");
        assertRuns(inRes("r", 1, 2).via(traced).take(1), "start +r 1 -r Success");
        assertRuns(inRes("r", 0, 2).via(traced), "start +r 0 -r Success");
        assertFails(inRes("r", -1, 2).via(traced), "start +r -1 -r Failure:F", f);
        assertFails(inRes("r", 1).concat(Stream.fail(e)).via(traced), "start +r 1 -r beforeFailure Failure:E", e);
        assertFails(inRes("r", 1).via(traced).map(_ -> raise(e)), "start +r -r Failure:E", e);
        assertInterrupted(res(1).via(traced).map(_ -> interruptAndBlock(Thread.currentThread()))::runDrain);
        assertLog("start +1 -1 Cancelled");
    }

    @Test
    void aSinkGivesItsResultOnceAndNeverAfterAFailure() {
        Sink<Integer, String> sink = Sink.of(TracedSink::new);
        assertThat(Stream.of(1).run(sink)).isEqualTo("result");
        assertLog("start end result Success");
        assertThat(Stream.of(0, 1).run(sink)).isEqualTo("result");
        assertLog("start result Success");
        for (Sink<Integer, ?> used : List.of(sink, sink.flatMap(Sink::succeed), sink.zip(Sink.count()))) {
            assertThatThrownBy(() -> Stream.<Integer>fail(e).run(used.map(this::log)))
                    .cause()
                    .isSameAs(e);
            assertLog("start beforeFailure Failure:E");
        }
    }

    @Test
    void idleComesBeforeEveryWait() {
        assertRuns(pausing.map(x -> x).via(traced), "start 1 idle waits 2 end Success");
        assertRuns(Stream.paginate(1, n -> Page.last(List.of(log(n)))).via(traced), "start idle 1 1 end Success");
        assertRuns(Stream.fromFuture(CompletableFuture.completedFuture(1)).via(traced), "start idle 1 end Success");
    }

    @Test
    void idlePassesThroughOtherOperatorsAndSinks() {
        Pipeline<Integer, Integer> pushed = Pipeline.fromChannel(
                Channel.<Chunk<Integer>, Chunk<Integer>, Void>succeed(null).flatMap(_ -> traced.toChannel()));
        List.of(
                        pausing.via(pushed),
                        Stream.of(0).flatMap(_ -> pausing).via(traced),
                        pausing.peel(Sink.take(0), (_, rest) -> rest).via(traced))
                .forEach(stream -> assertRuns(stream, "start 1 idle waits 2 end Success"));
        Sink<Integer, String> sink = Sink.of(TracedSink::new);
        for (Sink<Integer, ?> used : List.of(sink, sink.flatMap(Sink::succeed), sink.zip(Sink.count()))) {
            pausing.run(used);
            assertLog("start idle waits end result Success");
        }
    }

    @Test
    void whatAnOperatorFlushesWhenIdleArrivesBeforeTheWait() {
        Pipeline<Integer, Object> batching = Pipeline.of(() -> new Operator<>() {
            private final Chunk.Builder<Integer> batch = Chunk.builder();

            @Override
            public void element(Integer element, Downstream<Object> out) {
                batch.add(element);
            }

            @Override
            public void idle(Downstream<Object> out) {
                out.emit(batch.build());
            }
        });
        assertRuns(pausing.via(batching), "[1] waits");
        assertRuns(Stream.of(1, 2).concat(Stream.never()).via(batching).take(1), "[1, 2]");
    }

    @Test
    void endlessOutputStopsWhenDownstreamDoes() throws Exception {
        Stream<Integer> emitting = res(1).via(Pipeline.<Integer, Integer>of(() -> (x, out) -> {
            while (out.emit(x)) {
                x++;
            }
        }));
        Stream<Integer> pushing = res(1).gather(Gatherer.<Integer, Integer>ofSequential(
                (_, x, out) -> IntStream.iterate(x, n -> n + 1).allMatch(out::push)));
        Stream<Integer> lazy = res(1).via(Pipeline.<Integer, Integer>of(() ->
                (x, out) -> out.emitAll(() -> IntStream.iterate(x, n -> n + 1).iterator())));
        for (Stream<Integer> endless : List.of(emitting, pushing, lazy)) {
            assertThat(endless.flatMap(x -> Stream.fromCallable(() -> x))
                            .take(3)
                            .runCollect())
                    .containsExactly(1, 2, 3);
            assertInterrupted(
                    () -> endless.runForEach(_ -> Thread.currentThread().interrupt()));
            assertLog("+1 -1 +1 -1");
        }
        assertRuns(lazy.take(2), "+1 1 2 -1");
    }

    @Test
    void emittingOutsideACallIsRefused() {
        AtomicReference<Downstream<Integer>> leaked = new AtomicReference<>();
        for (boolean fails : List.of(false, true)) {
            Stream.of(1)
                    .via(Pipeline.<Integer, Integer>of(() -> (_, out) -> {
                        leaked.set(out);
                        Loop.rethrow(fails ? e : null);
                    }))
                    .catchAll(_ -> Stream.empty())
                    .runForEach(this::log);
            assertThatIllegalStateException().isThrownBy(() -> leaked.get().emit(2));
        }
        assertLog("");
    }

    @Test
    void theJdksGatherersWork() {
        Stream<Integer> digits = Stream.of(1, 2, 3);
        assertRuns(digits.gather(Gatherers.windowSliding(2)), "[1, 2] [2, 3]");
        assertRuns(
                digits.gather(Gatherers.scan(() -> 0, Integer::sum).andThen(Gatherers.windowFixed(2))), "[1, 3] [6]");
        assertRuns(digits.gather(Gatherers.mapConcurrent(2, x -> -x)), "-1 -2 -3");
        assertFails(digits.concat(Stream.fail(e)).gather(Gatherers.fold(() -> 0, Integer::sum)), "", e);
    }
}
