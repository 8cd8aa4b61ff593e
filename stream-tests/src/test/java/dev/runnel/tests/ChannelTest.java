package dev.runnel.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Channel;
import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Pair;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/// Channels' combinators, and streams, sinks and pipelines as channels.
class ChannelTest extends Logged {
    private final Channel<Object, Integer, String> oneTwo = Channel.<Object, Integer>write(1)
            .flatMap(_ -> Channel.<Object, Integer>write(2))
            .flatMap(_ -> Channel.succeed("done"));
    private final Channel<Object, Integer, String> failing = oneTwo.flatMap(_ -> Channel.fail(e));

    /// Two channels that copy their input: of combinators, and of blocking code.
    private static List<Channel<Integer, Integer, String>> echoes() {
        return List.of(echo(), Channel.of((in, out) -> {
            for (Integer x = in.read(); x != null; x = in.read()) {
                out.write(x);
            }
            return "echoed";
        }));
    }

    private static Channel<Integer, Integer, String> echo() {
        return Channel.<Integer, Integer>read()
                .flatMap(x -> x.isEmpty()
                        ? Channel.<Integer, Integer, String>succeed("echoed")
                        : Channel.<Integer, Integer>write(x.get()).flatMap(_ -> echo()));
    }

    /// What `channel` writes, and then its done value.
    private static Stream<Object> shown(Channel<?, ?, ?> channel) {
        return Stream.fromChannel(
                channel.mapOut(x -> Chunk.<Object>of(x)).flatMap(done -> Channel.write(Chunk.<Object>of("=" + done))));
    }

    @Test
    void theRunMethodsReturnTheDoneValue() {
        assertThat(oneTwo.runCollect()).isEqualTo(new Pair<>(List.of(1, 2), "done"));
        assertThat(oneTwo.runDrain()).isEqualTo("done");
        assertThat(Channel.succeed(null).run()).isNull();
        assertThat(Channel.read().run()).isEmpty();
        assertThatIllegalStateException().isThrownBy(oneTwo::run).withMessageContaining("runCollect");
    }

    @Test
    void combinatorsKeepTheDoneValueUnlessTheyChangeIt() {
        assertRuns(shown(oneTwo.mapOut(x -> -x)), "-1 -2 =done");
        assertRuns(shown(oneTwo.map(String::length)), "1 2 =4");
        assertRuns(shown(oneTwo.flatMap(done -> oneTwo.map(done::concat))), "1 2 1 2 =donedone");
        assertRuns(shown(oneTwo.concatMap(x -> oneTwo.mapOut(y -> 10 * x + y).map(_ -> "inner"))), "11 12 21 22 =done");
        assertRuns(shown(oneTwo.ensuring(() -> log("end"))), "1 2 end =done");
        assertRuns(shown(oneTwo.catchAll(_ -> failing)), "1 2 =done");
        assertRuns(shown(failing.catchAll(_ -> oneTwo)), "1 2 1 2 =done");
        assertRuns(shown(Channel.suspend(() -> oneTwo.map(log("start")::concat))), "start 1 2 =startdone");
    }

    @Test
    void aCallbackThatThrowsFailsTheChannel() {
        assertFails(shown(oneTwo.mapOut(_ -> raise(e))), "", e);
        assertFails(shown(oneTwo.map(_ -> raise(e))), "1 2", e);
        assertFails(shown(oneTwo.flatMap(_ -> raise(e))), "1 2", e);
        assertFails(shown(oneTwo.concatMap(_ -> failing)), "1 2", e);
        assertFails(shown(failing.catchAll(_ -> raise(f))), "1 2", f);
    }

    @Test
    void aWrittenResourceIsOpenWhileItIsHandled() {
        Channel<Object, String, Void> resource = Channel.acquireReleaseOut(() -> log("+r"), _ -> log("-r"));
        assertRuns(shown(resource.concatMap(_ -> oneTwo)), "+r 1 2 -r =null");
        assertRuns(shown(resource.pipeTo(Channel.read().map(this::log))), "+r -r Optional[+r] =Optional[+r]");
    }

    @Test
    void pipeToLetsDownstreamRecover() {
        for (Channel<Integer, Integer, String> echo : echoes()) {
            assertRuns(shown(oneTwo.pipeTo(echo).pipeTo(echo)), "1 2 =echoed");
            assertRuns(shown(oneTwo.pipeTo(echo.pipeTo(echo))), "1 2 =echoed");
            assertFails(shown(failing.pipeTo(echo)), "1 2", e);
            assertRuns(shown(failing.pipeTo(echo.catchAll(seen -> Channel.succeed("saw " + seen)))), "1 2 =saw E");
        }
    }

    @Test
    void pipeToOrFailClosesDownstreamInstead() {
        for (Channel<Integer, Integer, String> echo : echoes()) {
            var recovering =
                    echo.catchAll(seen -> Channel.succeed("saw " + seen)).ensuring(() -> log("closed"));
            assertRuns(shown(oneTwo.pipeToOrFail(recovering)), "1 2 closed =echoed");
            assertFails(shown(failing.pipeToOrFail(recovering)), "1 2 closed", e);
            assertFails(shown(failing.pipeToOrFail(recovering).pipeToOrFail(recovering)), "1 2 closed closed", e);
            assertRuns(shown(failing.pipeToOrFail(echo).pipeTo(recovering)), "1 2 closed =saw E");
            assertRuns(
                    shown(failing.pipeTo(echo.pipeToOrFail(echo).catchAll(_ -> Channel.succeed("outer")))),
                    "1 2 =outer");
        }
    }

    @Test
    void downstreamThatEndsClosesUpstreamAndOneThatNeverReadsNeverStartsIt() {
        Channel<Object, Integer, String> upstream = Channel.suspend(() -> failing.ensuring(() -> log("closed")));
        assertRuns(shown(upstream.pipeTo(Channel.read())), "closed =Optional[1]");
        assertRuns(shown(upstream.pipeTo(Channel.succeed("unread"))), "=unread");
        assertRuns(shown(upstream.pipeTo(Channel.of((_, _) -> "unread"))), "=unread");
    }

    @Test
    void theNextReaderGetsWhatTheLastHasNotRead() {
        Channel<Integer, Integer, Optional<Integer>> blockingRead =
                Channel.of((in, _) -> Optional.ofNullable(in.read()));
        for (Channel<Integer, Integer, Optional<Integer>> read :
                List.of(Channel.<Integer, Integer>read(), blockingRead)) {
            for (Channel<Integer, Integer, String> echo : echoes()) {
                assertRuns(shown(oneTwo.pipeTo(read.flatMap(_ -> echo))), "2 =echoed");
                assertRuns(shown(oneTwo.pipeTo(echo.flatMap(_ -> read))), "1 2 =Optional.empty");
                assertRuns(shown(oneTwo.pipeTo(read.<String>map(_ -> raise(e)).catchAll(_ -> echo))), "2 =echoed");
                assertRuns(shown(oneTwo.pipeTo(echo.concatMap(_ -> echo))), "2 =echoed");
                assertRuns(
                        shown(oneTwo.pipeTo(Channel.<Integer, Integer>write(0).concatMap(_ -> echo))), "1 2 =null");
            }
        }
    }

    @Test
    void aStreamGetsNoInputFromThePipeThatItIsPartOf() {
        Stream<Object> reading = shown(Channel.read());
        assertRuns(Stream.fromChannel(oneTwo.pipeTo(reading.toChannel())), "=Optional.empty");
    }

    @Test
    void aStreamIsAChannelOfItsChunks() {
        assertRuns(shown(Stream.fromChunks(Chunk.of(1, 2), Chunk.of(3)).toChannel()), "[1, 2] [3] =null");
    }

    @Test
    void aSinkWritesItsLeftoversAndEndsWithItsResult() {
        Channel<Object, Chunk<Integer>, Void> input =
                Stream.fromChunks(Chunk.of(1, 2, 3), Chunk.of(4)).toChannel();
        assertRuns(shown(input.pipeTo(Sink.<Integer>take(1).toChannel())), "[2, 3] =[1]");
        assertRuns(shown(input.pipeTo(Sink.<Integer>collectAllWhile(x -> x < 2).toChannel())), "[2, 3] =[1]");
        assertRuns(shown(input.pipeTo(Sink.<Integer>take(3).toChannel())), "=[1, 2, 3]");
        assertRuns(shown(input.pipeTo(Sink.<Integer>count().toChannel())), "=4");
    }

    @Test
    void aPipelineMayRecoverFromItsStreamButASinkMayNot() {
        Stream<Integer> stream = Stream.of(1).concat(Stream.fail(e));
        Pipeline<Integer, Integer> negate = Pipeline.fromFunction(s -> s.map(x -> -x));
        Channel<Chunk<Integer>, Chunk<Integer>, Void> recovering =
                negate.toChannel().catchAll(_ -> Channel.write(Chunk.of(9)));
        assertRuns(stream.via(Pipeline.fromChannel(recovering)), "-1 9");
        assertRuns(stream.via(Pipeline.fromChannel(recovering).andThen(negate)), "1 -9");
        assertThatThrownBy(() -> stream.throwing(Boom.class).run(Sink.fromChannel(recovering)))
                .isSameAs(e);
    }
}
