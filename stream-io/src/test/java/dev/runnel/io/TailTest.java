package dev.runnel.io;

import static dev.runnel.io.Splits.run;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.io.Tail.Entry;
import dev.runnel.io.Tail.Position;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Operator;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.function.ThrowingRunnable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
@ExtendWith(NoLeaks.class)
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TailTest {
    @TempDir
    Path folder;

    Path log;
    Path rotated;
    Tail tail;

    @BeforeEach
    void name() {
        log = folder.resolve("log");
        rotated = folder.resolve("log.1");
        tail = Tail.of(log).withPollInterval(Duration.ofMillis(1));
    }

    @AfterEach
    void nothingIsOpen() throws IOException {
        assertThat(NoLeaks.descriptors(folder)).isZero();
    }

    @Test
    void anUnfinishedLineWaitsForItsEnd() throws IOException {
        add(log, "\uFEFFone\r");
        assertThat(follow(tail, 3, () -> add(log, "\ntw"), () -> add(log, "o\nthree\nfo")))
                .containsExactly("one", "two", "three");
    }

    @Test
    void readsARotatedFileToItsEndAndThenTheNewOne() throws IOException {
        add(log, "one\n");
        List<String> lines = follow(
                tail,
                5,
                () -> Files.move(log, rotated),
                () -> add(rotated, "while missing\n"),
                () -> Files.createFile(log),
                () -> add(rotated, "while empty\n"),
                () -> {
                    add(rotated, "unfinished");
                    add(log, "\uFEFFone\n");
                });
        assertThat(lines).containsExactly("one", "while missing", "while empty", "unfinished", "one");
    }

    @Test
    void startsAgainAfterATruncationEvenIfTheFileHasGrownSince() throws IOException {
        add(log, "one\ntwo\n");
        List<String> lines = follow(
                tail, 4, () -> Files.writeString(log, "one\n"), () -> Files.writeString(log, "much longer now\n"));
        assertThat(lines).containsExactly("one", "two", "one", "much longer now");
    }

    @Test
    void resumesAfterAnyLine() throws IOException {
        String text = "a" + LinesTest.text(new Random(1), 1200) + "\n";
        add(log, text);
        List<String> lines = text.lines().toList();
        List<Entry<String>> entries = tail.lines().take(lines.size()).runCollect();

        assertThat(entries).map(Entry::value).isEqualTo(lines);
        for (int read = 1; read < lines.size(); read++) {
            assertThat(tail.from(entries.get(read - 1).next()).lines().runHead())
                    .contains(entries.get(read));
        }
    }

    @Test
    void aPositionInAnotherFileMeansTheStart() throws IOException {
        add(log, "one\n");
        Position position = tail.bytes().runHead().orElseThrow().next();
        add(log, "two\n");
        assertThat(tail.from(position).bytes().runHead().map(Entry::value)).contains(Bytes.utf8("two\n"));

        for (String other : List.of("x\n", "other\nlines\n")) {
            Files.writeString(log, other);
            assertThat(tail.from(position).bytes().runHead().map(Entry::value)).contains(Bytes.utf8(other));
        }
    }

    @Test
    void fromTheEndReadsAnUnfinishedLineWhole() throws IOException {
        String unfinished = "é".repeat(20_000);
        add(log, "old\n" + unfinished);
        assertThat(follow(tail.fromEnd(), 1, () -> add(log, "!\n"))).containsExactly(unfinished + "!");
    }

    @Test
    void aGracefulStopEndsAQuietFileWithoutItsUnfinishedLine() throws Exception {
        add(log, "one\ntw");
        CountDownLatch read = new CountDownLatch(1);
        var run = Tail.of(log)
                .withPollInterval(Duration.ofHours(1))
                .lines()
                .map(Entry::value)
                .tap(_ -> read.countDown())
                .fork(Sink.collectAll());
        read.await();
        assertThat(run.stop(Duration.ofHours(1))).isEqualTo(new Exit.Success<>(List.of("one")));
    }

    @Test
    void aGracefulStopEndsAFileThatNeverRests() throws Exception {
        add(log, "line\n");
        CountDownLatch read = new CountDownLatch(1);
        Running<Long> run = tail.lines()
                .tap(_ -> add(log, "line\n"))
                .tap(_ -> read.countDown())
                .fork(Sink.count());
        read.await();
        assertThat(run.stop(Duration.ofHours(1))).isInstanceOf(Exit.Success.class);
    }

    @Test
    void failuresSayWhere() throws IOException {
        assertThatThrownBy(tail.lines()::runDrain).hasCauseInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(Tail.of(folder).bytes()::runDrain).hasMessageContaining("only a regular file");
        assertThatIllegalArgumentException().isThrownBy(() -> tail.withPollInterval(Duration.ZERO));

        add(log, "ok\ntoo long");
        assertThatThrownBy(tail.fromEnd().lines(TextOptions.UTF_8.withMaxLineBytes(3))::runDrain)
                .hasMessageContaining("the line at byte offset 3 is longer than the limit");
    }

    /// The first `count` lines. Each time the tail has caught up and is about to wait, the next change is made.
    private static List<String> follow(Tail tail, int count, ThrowingRunnable... changes) {
        Queue<ThrowingRunnable> left = new ArrayDeque<>(List.of(changes));
        Operator<Entry<String>, String> changing = new Operator<>() {
            private boolean polled;

            @Override
            public void element(Entry<String> line, Downstream<String> out) {
                out.emit(line.value());
            }

            @Override
            public void idle(Downstream<String> out) throws Exception {
                if (polled && !left.isEmpty()) {
                    left.remove().run();
                }
                polled = true;
            }
        };
        return tail.lines().via(Pipeline.of(() -> changing)).take(count).runCollect();
    }

    private static void add(Path file, String text) throws IOException {
        Files.writeString(file, text, CREATE, APPEND);
    }
}
