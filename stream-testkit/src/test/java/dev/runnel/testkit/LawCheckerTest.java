package dev.runnel.testkit;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Operator;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.assertj.core.api.AbstractThrowableAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/// Each check, shown on an operator that is broken in just that way.
@Timeout(60)
class LawCheckerTest {
    private static final List<Integer> INPUT = List.of(1, 2, 3, 4);

    private static AbstractThrowableAssert<?, ?> assertBroken(Function<Stream<Integer>, Stream<?>> operator) {
        return assertThatThrownBy(() -> LawChecker.ofOperator(operator).check(INPUT))
                .isInstanceOf(AssertionError.class);
    }

    @Test
    void lawfulOperatorsAndSinksPass() {
        assertThatCode(() -> {
                    LawChecker.<Integer>ofOperator(s -> s.sliding(2, 1)).check(INPUT);
                    LawChecker.<Integer>ofOperator(s -> s.take(2)).check(INPUT);
                    LawChecker.<Integer>ofOperator(s -> s.mapParUnordered(2, n -> n))
                            .unordered()
                            .check(INPUT);
                    LawChecker.<Integer>ofOperator(s -> s.catchAll(_ -> Stream.of(0)))
                            .recovering()
                            .check(INPUT);
                    LawChecker.ofSink(Sink.<Integer>collectAllWhile(n -> n < 3)).check(INPUT);
                })
                .doesNotThrowAnyException();
    }

    @Test
    void aResultThatDependsOnChunksIsReportedWithTheSmallestCut() {
        assertBroken(s -> s.mapChunks(chunk -> chunk.take(2))).hasMessageContaining("cut into [[1, 2, 3]]");
    }

    @Test
    void stateThatOutlivesARun() {
        assertBroken(s -> s.filter(new HashSet<Integer>()::add)).hasMessageContaining("[1], run twice");
    }

    @Test
    void stateThatRunsShareButEachResets() {
        AtomicInteger sum = new AtomicInteger();

        assertBroken(s -> s.map(sum::addAndGet).onStart(() -> sum.set(0))).hasMessageContaining("twice at once");
    }

    @Test
    void aSwallowedFailure() {
        assertBroken(s -> s.catchAll(e -> e.getMessage().contains("input") ? Stream.empty() : Stream.fail(e)))
                .hasMessageContainingAll("input []", "the failure was lost");
        assertBroken(s -> s.catchAll(e -> e.getMessage().contains("release") ? Stream.empty() : Stream.fail(e)))
                .hasMessageContainingAll("input []", "the release's failure was lost");
    }

    @Test
    void elementsThatAFailureOvertakes() {
        assertBroken(s -> s.via(Pipeline.of(ForgetfulBuffer::new)))
                .hasMessageContainingAll("[1] and then a failure", "elements before the failure were lost");
    }

    private static final class ForgetfulBuffer implements Operator<Integer, Integer> {
        private final Chunk.Builder<Integer> held = Chunk.builder();

        @Override
        public void element(Integer element, Downstream<Integer> out) {
            held.add(element);
        }

        @Override
        public void idle(Downstream<Integer> out) {
            out.emitAll(held.build());
        }

        @Override
        public void end(Downstream<Integer> out) {
            idle(out);
        }
    }

    @Test
    void aSourceThatIsLeftOpenWhenTheConsumerStops() {
        assertBroken(s -> Stream.fromIterator(s::iterator).mapError(LawCheckerTest::unwrapped))
                .hasMessageContaining("not released");
    }

    @Test
    void aLeakedFork() {
        assertBroken(s -> s.onStart(() -> Stream.never().fork(Sink.drain()))).hasMessageContaining("still running");
    }

    @Test
    void aReleaseThatFailsAfterACancellation() {
        assertBroken(s -> s.onExit(exit -> {
                    if (exit instanceof Exit.Cancelled) {
                        throw new IllegalStateException("cannot close");
                    }
                }))
                .hasMessageContainingAll("cancelled while it waits", "cannot close");
    }

    @Test
    void readingOnAfterAStop() {
        Function<Stream<Integer>, Stream<?>> draining =
                s -> Stream.using(() -> new Draining(s.iterator()), open -> Stream.fromIterator(open::rest));

        assertThatThrownBy(() -> LawChecker.ofOperator(draining).recovering().check(INPUT))
                .hasMessageContainingAll("[1, 2]", "read on after its consumer had stopped");
    }

    private static Exception unwrapped(Exception fromIterator) {
        return (Exception) fromIterator.getCause();
    }

    private record Draining(CloseableIterator<Integer> rest) implements AutoCloseable {
        @Override
        public void close() {
            try (rest) {
                Stream.fromIterator(() -> rest)
                        .take(1)
                        .catchAll(_ -> Stream.empty())
                        .runDrain();
            }
        }
    }

    @Test
    void aSinkThatLosesTheRestOfItsChunk() {
        Sink<Integer, Integer> first = Sink.fromChannel(Channel.<Chunk<Integer>, Chunk<Integer>, Integer>of((in, _) -> {
            Chunk<Integer> chunk = in.read();
            return chunk == null ? 0 : chunk.getFirst();
        }));

        assertThatThrownBy(() -> LawChecker.ofSink(first).check(INPUT)).hasMessageContaining("cut into [[1, 2]]");
    }
}
