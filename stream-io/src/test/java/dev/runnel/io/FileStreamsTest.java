package dev.runnel.io;

import static dev.runnel.io.NoLeaks.descriptors;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(NoLeaks.class)
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FileStreamsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 65_535, 65_536, 65_537, 1_000_000, 3_000_001})
    void readsEveryByteIntoPiecesThatStayValid(int size) throws IOException {
        byte[] content = new byte[size];
        new Random(size).nextBytes(content);
        List<Bytes> pieces =
                FileStreams.read(Files.write(folder.resolve("data"), content)).runCollect();

        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        pieces.forEach(piece -> joined.writeBytes(piece.toArray()));
        assertThat(joined.toByteArray()).isEqualTo(content);
        assertThat(pieces).noneMatch(Bytes::isEmpty);
    }

    @ParameterizedTest
    @CsvSource({"0,0", "0,1", "5,65536", "70000,65537", "199999,5", "200000,5", "300000,5", "3,9223372036854775807"})
    void readsARangeOrWhatThereIsOfIt(int offset, long length) throws IOException {
        Bytes content = Splits.noise(200_000, 1);
        Path file = Files.write(folder.resolve("data"), content.toArray());
        int from = Math.min(offset, content.size());

        assertThat(Bytes.concat(FileStreams.read(file, offset, length).runCollect()))
                .isEqualTo(content.slice(from, from + (int) Math.min(length, content.size() - from)));
    }

    @Test
    void walksInOrderWithoutFollowingLinks() throws IOException {
        Files.createDirectories(folder.resolve("b/empty"));
        Files.createFile(folder.resolve("b/a"));
        Files.createFile(folder.resolve("c"));
        Files.createSymbolicLink(folder.resolve("a"), folder);

        assertThat(FileStreams.walk(folder).map(folder::relativize).runCollect())
                .containsExactly(Path.of("a"), Path.of("b"), Path.of("b/a"), Path.of("b/empty"), Path.of("c"));
        assertThat(FileStreams.walk(folder, entry -> !entry.endsWith("b")).runCollect())
                .containsExactly(folder.resolve("a"), folder.resolve("c"));
        assertThatThrownBy(FileStreams.walk(folder.resolve("c"))::runDrain)
                .hasCauseInstanceOf(java.nio.file.NotDirectoryException.class);
    }

    @Test
    void aWalkListsAFolderOnlyWhenItEntersIt() throws IOException {
        Files.createDirectories(folder.resolve("a"));
        Stream<Path> walk = FileStreams.walk(folder).tap(entry -> {
            if (entry.endsWith("a")) {
                Files.createFile(entry.resolve("late"));
            }
        });
        assertThat(walk.runLast()).contains(folder.resolve("a/late"));
    }

    @Test
    void opensTheFileInEachRun() throws IOException {
        Path file = folder.resolve("later");
        Stream<String> lines = FileStreams.read(file).via(Text.lines());

        Files.writeString(file, "\uFEFFone\r\ntwo");
        assertThat(lines.runCollect()).containsExactly("one", "two");
        Files.writeString(file, "three\n");
        assertThat(lines.runCollect()).containsExactly("three");
    }

    @Test
    void isPulledOnTheCallersThread() throws IOException {
        Path file = Files.writeString(folder.resolve("data"), "x");
        try (var threads =
                FileStreams.read(file).map(_ -> Thread.currentThread()).iterator()) {
            assertThat(threads.next()).isSameAs(Thread.currentThread());
        }
    }

    @Test
    void errorsNameThePath() {
        Path missing = folder.resolve("missing");
        assertThatThrownBy(() ->
                        FileStreams.read(missing).throwing(IOException.class).runDrain())
                .isInstanceOf(NoSuchFileException.class)
                .hasMessageContaining(missing.toString());
        assertThatThrownBy(() ->
                        FileStreams.read(folder).throwing(IOException.class).runDrain())
                .isInstanceOf(FileSystemException.class)
                .hasMessageContaining(folder.toString());
        assertThatNullPointerException()
                .isThrownBy(() -> FileStreams.read(null))
                .withMessageContaining("path");
    }

    @Nested
    @EnabledOnOs(OS.LINUX)
    class OnLinux {
        @Test
        void readsAnEndlessDevice() {
            assertThat(FileStreams.read(Path.of("/dev/zero")).take(3).run(Sink.sum(Bytes::size)))
                    .isEqualTo(3 * 65_536);
        }

        @Test
        void closesAfterTheEndAStopAndAFailure() throws IOException {
            Path file = Files.writeString(folder.resolve("data"), "line\n".repeat(50_000));
            Stream<String> lines = FileStreams.read(file).via(Text.lines());
            assertThat(lines.take(1).map(_ -> descriptors(file)).runCollect()).containsExactly(1L);
            assertThat(descriptors(file)).isZero();

            assertThat(lines.runCount()).isEqualTo(50_000);
            assertThat(descriptors(file)).isZero();

            RuntimeException failure = new IllegalStateException();
            assertThatThrownBy(() -> lines.flatMap(_ -> Stream.fail(failure)).runDrain())
                    .isSameAs(failure);
            assertThat(descriptors(file)).isZero();

            try (CloseableIterator<String> iterator = lines.iterator()) {
                assertThat(iterator.next()).isEqualTo("line");
            }
            assertThat(descriptors(file)).isZero();

            assertThatThrownBy(FileStreams.read(folder)::runDrain).hasMessageContaining("Is a directory");
            assertThat(descriptors(folder)).isZero();
        }

        @Test
        void closesAfterAnInterrupt() throws IOException {
            Path file = Files.write(folder.resolve("data"), new byte[200_000]);
            assertThatThrownBy(() -> FileStreams.read(file)
                            .runForEach(_ -> Thread.currentThread().interrupt()))
                    .isInstanceOf(StreamInterruptedException.class);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(descriptors(file)).isZero();
        }

        @Test
        void readsAPipeToItsEnd() throws Exception {
            Path pipe = Unix.pipe(folder);
            Process writer = new ProcessBuilder("sh", "-c", "seq 100000 > \"$0\"", pipe.toString()).start();
            assertThat(FileStreams.read(pipe).via(Text.lines()).runCount()).isEqualTo(100_000);
            assertThat(writer.waitFor()).isZero();
        }

        @Test
        void aWaitForTheOtherEndOfAPipeCanBeCancelled() throws Exception {
            Path pipe = Unix.pipe(folder);
            Stream<Long> writing =
                    Stream.fromCallable(() -> Stream.of(Bytes.utf8("x")).run(FileStreams.write(pipe)));
            for (Stream<?> waiting : List.of(FileStreams.read(pipe), writing)) {
                assertThatThrownBy(waiting.timeout(Duration.ofMillis(50))::runDrain)
                        .hasCauseInstanceOf(TimeoutException.class);
                assertThat(descriptors(pipe)).isZero();
            }
        }

        @Test
        void aWaitForAPipeThatWasDeletedDoesNotHoldTheRun() throws Exception {
            Path pipe = Unix.pipe(folder);
            Path otherName = Files.createLink(folder.resolve("other"), pipe);
            Running<Long> run = FileStreams.read(pipe).fork(Sink.count());
            Eventually.eventually(() -> assertThat(NoLeaks.pipeThreads())
                    .anyMatch(thread -> Arrays.toString(thread.getStackTrace()).contains("open0")));
            Files.delete(pipe);
            assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);
            Files.write(otherName, new byte[0]); // the thread that was left behind closes the pipe, and ends
        }

        @Test
        void readsAPipeAsItIsWrittenAndAnInterruptEndsTheWait() throws Exception {
            Path pipe = Unix.pipe(folder);
            CompletableFuture<String> line = new CompletableFuture<>();
            CompletableFuture<Throwable> ending = new CompletableFuture<>();

            // Opened for both directions, it does not wait for a reader.
            try (RandomAccessFile writer = new RandomAccessFile(pipe.toFile(), "rw")) {
                Thread reader = Thread.ofVirtual()
                        .uncaughtExceptionHandler((_, thrown) -> ending.complete(thrown))
                        .start(() -> FileStreams.read(pipe)
                                .via(Text.lines())
                                .catchAll(_ -> Stream.empty())
                                .runForEach(line::complete));
                writer.writeBytes("first\nsec");
                assertThat(line.get(30, TimeUnit.SECONDS)).isEqualTo("first");
                assertThat(reader.join(Duration.ofMillis(100))).isFalse();

                reader.interrupt();
                assertThat(ending.get(30, TimeUnit.SECONDS)).isInstanceOf(StreamInterruptedException.class);
            }
            assertThat(descriptors(pipe)).isZero();
        }
    }
}
