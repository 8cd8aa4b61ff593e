package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.BufferStrategy;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.concurrent.StreamQueue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@ExtendWith(NoLeaks.class)
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommandTest {
    /// Prints the ids of a shell, its child and its grandchild, and then says nothing.
    private static final String TREE = "echo $$; sh -c 'sleep 60 & echo $$; echo $!; wait'; echo next > \"$0\"";

    @TempDir
    Path folder;

    @AfterEach
    void theRunHasAwaitedItsChildAndItsThreads() {
        assertThat(ProcessHandle.current().children()).isEmpty();
        assertThat(NoLeaks.pipeThreads()).isEmpty();
    }

    @Test
    void argumentsStayText() {
        List<String> arguments = List.of("a b", "$HOME", "*", "; echo x", "`id`", "'\"", "", "\\");
        assertThat(lines(Command.of("printf", "%s\\n").withArguments(arguments).stdout())
                        .runCollect())
                .isEqualTo(arguments);
    }

    @Test
    void runsInADirectoryWithVariablesAndAnEmptyInput() throws IOException {
        Command command =
                sh("cat; pwd -P; echo \"$GREETING\"").withDirectory(folder).withEnvironment("GREETING", "a $b");
        assertThat(lines(command.stdout()).runCollect())
                .containsExactly(folder.toRealPath().toString(), "a $b");
    }

    @Test
    void eachOutputIsAStreamAndEventsHaveBoth() {
        Command command = sh("echo out; echo err >&2; exit 3").withAcceptedCodes(code -> code == 3);
        assertThat(lines(command.stdout()).runCollect()).containsExactly("out");
        assertThat(lines(command.stderr()).runCollect()).containsExactly("err");
        assertThat(command.events().runCollect())
                .hasSize(3)
                .contains(new Command.Stdout(Bytes.utf8("out\n")), new Command.Stderr(Bytes.utf8("err\n")))
                .endsWith(new Command.Exited(3));
    }

    @Test
    void aBadExitFailsAfterTheOutputWithTheEndOfStderr() {
        List<String> seen = new ArrayList<>();
        Stream<String> output = lines(sh("seq 100000 >&2; echo partial; exit 7")
                .withArguments(List.of("SECRET"))
                .stdout());
        assertThatThrownBy(() -> output.throwing(IOException.class).runForEach(seen::add))
                .isInstanceOfSatisfying(ProcessExitException.class, e -> {
                    assertThat(e.code()).isEqualTo(7);
                    assertThat(e.stderr()).hasSize(4096).endsWith("99999\n100000\n");
                })
                .hasMessageStartingWith("sh exited with code 7: ")
                .hasMessageNotContaining("SECRET");
        assertThat(seen).containsExactly("partial");
    }

    @Test
    void aMissingProgramIsNamed() {
        assertThatThrownBy(
                        Command.of(folder.resolve("absent").toString()).stdout().throwing(IOException.class)::runDrain)
                .isInstanceOf(IOException.class)
                .hasMessageContaining("absent");
    }

    @Test
    void anUnreadOutputDoesNotBlockTheChildEvenWhileTheConsumerIsHeld() throws Exception {
        Command command = sh("echo first; head -c 200000000 /dev/zero >&2; touch \"$0\"");
        assertThat(command.stdout()
                        .tap(_ -> Eventually.eventually(() -> assertThat(mark()).exists()))
                        .runCount())
                .isOne();
        assertThat(lines(sh("head -c 5000000 /dev/zero; echo done >&2").stderr())
                        .runCollect())
                .containsExactly("done");
    }

    @Test
    void moreThanTheHeapFlowsThroughAFilter() {
        Stream<Bytes> input = Stream.repeatValue(Bytes.of(new byte[100_000])).take(2000);
        assertThat(input.via(Command.of("cat").pipeline()).run(Sink.sum(Bytes::size)))
                .isEqualTo(200_000_000);
    }

    @Test
    void filtersChainAndCanBePulled() {
        Stream<Bytes> reversed = Command.of("seq", "50000")
                .stdout()
                .via(Command.of("cat").pipeline())
                .via(Command.of("tac").pipeline());
        try (var lines = lines(reversed).iterator()) {
            assertThat(List.of(lines.next(), lines.next())).containsExactly("50000", "49999");
        }
    }

    @Test
    void aDialogueNeedsNoFlush() {
        StreamQueue<String> questions = new StreamQueue<>(BufferStrategy.unbounded());
        Stream<Bytes> input = Stream.fromQueue(questions).prepend(List.of("x")).map(line -> Bytes.utf8(line + "\n"));
        assertThat(lines(Command.of("cat").withStdin(input).stdout())
                        .tap(line -> questions.offer(line + "x"))
                        .take(3)
                        .runCollect())
                .containsExactly("x", "xx", "xxx");
    }

    @Test
    void aChildMayStopReadingOrNeverStart() {
        Stream<Bytes> endless = Stream.repeatValue(Bytes.utf8("y\n"));
        assertThat(lines(endless.via(Command.of("head", "-n2").pipeline())).runCollect())
                .containsExactly("y", "y");
        assertThat(Command.of("true").withStdin(Stream.never()).stdout().runCount())
                .isZero();
    }

    @Test
    void aChildNeverTakesAFailedInputForAWholeOne() {
        RuntimeException failure = new IllegalStateException();
        CountDownLatch ready = new CountDownLatch(1);
        Stream<Bytes> input = Stream.of(Bytes.utf8("half\n"))
                .concat(Stream.<Bytes>fail(failure).onStart(ready::await));
        Command command = sh("trap '' TERM; cat; touch \"$0\"").withStdin(input).withKillGrace(Duration.ofMillis(100));

        assertThatThrownBy(() -> command.stdout().runForEach(_ -> ready.countDown()))
                .isSameAs(failure);
        assertThat(mark()).doesNotExist();
    }

    @Test
    void stoppingEarlyEndsTheTree() throws Exception {
        assertGone(lines(sh(TREE).stdout()).take(3).runCollect());
        assertThat(lines(Command.of("yes").stdout()).runHead()).contains("y");
    }

    @Test
    void aTreeThatIgnoresTheRequestIsKilledEvenWithAWriteBlocked() throws Exception {
        Command stubborn = sh("trap '' TERM; " + TREE)
                .withStdin(Stream.repeatValue(Bytes.of(new byte[1 << 20])))
                .withKillGrace(Duration.ofMillis(50));
        assertGone(lines(stubborn.stdout()).take(3).runCollect());
    }

    @Test
    void aChildGetsTimeToCleanUp() {
        Command tidy = sh("trap 'seq 500000; touch \"$0\"; exit' TERM; echo ready; read line")
                .withStdin(Stream.never());
        assertThat(lines(tidy.withKillGrace(Duration.ofMinutes(1)).stdout()).runHead())
                .contains("ready");
        assertThat(mark()).exists();
    }

    @Test
    void anInterruptOfTheCallerDoesNotCutTheCleanUpShort() throws Exception {
        String cleanUp = "touch \"$0.asked\"; until [ -e \"$0.go\" ]; do sleep 0.01; done; sleep 0.1; touch \"$0\"";
        Command tidy = sh("trap '" + cleanUp + "; exit' TERM; echo ready; read line")
                .withStdin(Stream.never())
                .withKillGrace(Duration.ofSeconds(20));
        FutureTask<Boolean> interrupted = new FutureTask<>(() -> {
            var _ = catchThrowable(lines(tidy.stdout())::runHead);
            return Thread.interrupted();
        });
        Thread caller = Thread.ofPlatform().start(interrupted);
        Eventually.holds(() -> Files.exists(folder.resolve("mark.asked")));

        caller.interrupt();
        Files.createFile(folder.resolve("mark.go"));
        assertThat(interrupted.get()).isTrue();
        assertThat(mark()).exists();
    }

    @Test
    void anInterruptOfTheCallerEndsASilentTree() throws Exception {
        BlockingQueue<String> ids = new LinkedBlockingQueue<>();
        CompletableFuture<Throwable> ending = new CompletableFuture<>();
        Thread caller = Thread.ofPlatform()
                .uncaughtExceptionHandler((_, thrown) -> ending.complete(thrown))
                .start(() ->
                        lines(sh(TREE).stdout()).catchAll(_ -> Stream.empty()).runForEach(ids::add));
        List<String> tree = List.of(ids.take(), ids.take(), ids.take());

        caller.interrupt();
        assertThat(ending.get()).isInstanceOf(StreamInterruptedException.class);
        assertGone(tree);
    }

    @Test
    void aTimeoutEndsASilentChild() {
        assertThatThrownBy(Command.of("sleep", "60").stdout().timeout(Duration.ofMillis(100))::runDrain)
                .hasCauseInstanceOf(TimeoutException.class);
    }

    @Test
    void aDaemonThatHoldsAPipeDoesNotHoldTheRun() throws Exception {
        String id = lines(sh("(sleep 60 & echo $!); read line")
                        .withStdin(Stream.never())
                        .withKillGrace(Duration.ZERO)
                        .stdout())
                .runHead()
                .orElseThrow();
        ProcessHandle.of(Long.parseLong(id)).ifPresent(ProcessHandle::destroyForcibly);
        Eventually.eventually(() -> assertThat(NoLeaks.pipeThreads()).isEmpty());
    }

    @Test
    void aGracefulStopEndsTheInputAndLetsTheChildFinish() throws Exception {
        CountDownLatch fed = new CountDownLatch(1);
        Stream<Bytes> input =
                Stream.of(Bytes.utf8("b\na\n")).onDone(fed::countDown).concat(Stream.never());
        Running<Chunk<String>> run =
                lines(input.via(Command.of("sort").pipeline())).fork(Sink.collectAll());
        fed.await();
        assertThat(run.stop(Duration.ofSeconds(10))).isEqualTo(new Exit.Success<>(Chunk.of("a", "b")));
    }

    @Test
    void badArgumentsFailAtTheCall() {
        assertThatThrownBy(() -> Command.of(null)).hasMessageStartingWith("program ");
        assertThatThrownBy(() -> Command.of("echo", "a\0b")).hasMessageStartingWith("arguments ");
        assertThatThrownBy(() -> Command.of("echo", "\uD800")).hasMessageStartingWith("arguments ");
        assertThatThrownBy(() -> Command.of("echo").withEnvironment("a=b", "c")).hasMessageStartingWith("name ");
        assertThatThrownBy(() -> Command.of("echo").withKillGrace(Duration.ofSeconds(-1)))
                .hasMessageStartingWith("grace ");
    }

    /// `$0` is the path of the mark.
    private Command sh(String script) {
        return Command.of("sh", "-c", script, mark().toString());
    }

    private Path mark() {
        return folder.resolve("mark");
    }

    private static Stream<String> lines(Stream<Bytes> bytes) {
        return bytes.via(Text.lines());
    }

    /// A process that is dead has no command, even while nobody has reaped it.
    private void assertGone(List<String> ids) throws Exception {
        assertThat(ids).hasSize(3);
        Eventually.eventually(() -> assertThat(ids)
                .allMatch(id -> ProcessHandle.of(Long.parseLong(id))
                        .flatMap(it -> it.info().command())
                        .isEmpty()));
        assertThat(mark()).doesNotExist();
    }
}
