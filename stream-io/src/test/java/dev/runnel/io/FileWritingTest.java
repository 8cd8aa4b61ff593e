package dev.runnel.io;

import static dev.runnel.io.NoLeaks.descriptors;
import static dev.runnel.io.Splits.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Stream;
import dev.runnel.runtime.Clock;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Pair;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@EnabledOnOs(OS.LINUX)
@ExtendWith(NoLeaks.class)
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FileWritingTest {
    private static final Stream<Bytes> NEW = Stream.of(Bytes.utf8("new"));
    private static final Stream<Bytes> ENDLESS = Stream.repeatValue(Bytes.of(new byte[50_000]));

    @TempDir
    Path folder;

    Path file;

    @BeforeEach
    void writeOldFile() throws IOException {
        file = Files.writeString(folder.resolve("file"), "old");
    }

    @AfterEach
    void nothingIsLeft() throws IOException {
        assertThat(descriptors(folder)).isZero();
        assertThat(FileStreams.walk(folder).runCollect())
                .noneMatch(path -> path.toString().endsWith(".tmp"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 65_536, 1_000_000})
    void writesAndHashesEveryByte(int size) throws Exception {
        Bytes content = Splits.noise(size, size);
        Path longName = folder.resolve("x".repeat(255));
        var result = Stream.fromIterable(Splits.random(content, new Random(size)))
                .run(FileStreams.write(longName).zip(Digest.sha256()));

        assertThat(longName).hasBinaryContent(content.toArray());
        assertThat(result)
                .isEqualTo(new Pair<>(
                        (long) size,
                        Bytes.of(java.security.MessageDigest.getInstance("SHA-256")
                                .digest(content.toArray()))));
        assertThat(Files.getPosixFilePermissions(longName)).isEqualTo(Files.getPosixFilePermissions(file));
    }

    @Test
    void anUnknownDigestFailsAtTheCall() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Digest.of("SHA-0"))
                .withMessageContaining("algorithm");
    }

    @Test
    void aFileCanBeRewrittenFromItself() {
        FileStreams.read(file).concat(NEW).concat(FileStreams.read(file)).run(FileStreams.write(file));
        assertThat(file).hasContent("oldnewold");
    }

    @Test
    void aFailureLeavesTheOldFile() {
        RuntimeException failure = new IllegalStateException();
        Stream<Bytes> failing = ENDLESS.take(3).concat(Stream.fail(failure));
        Stream<Bytes> failingRelease = NEW.ensuring(() -> {
            throw failure;
        });
        for (Stream<Bytes> input : List.of(failing, failingRelease)) {
            assertThatThrownBy(() -> input.run(FileStreams.write(file))).isSameAs(failure);
            assertThatThrownBy(() -> input.run(FileStreams.write(folder.resolve("absent"))))
                    .isSameAs(failure);
        }
        assertThat(file).hasContent("old");
        assertThat(folder.resolve("absent")).doesNotExist();
    }

    @Test
    void aCancellationLeavesTheOldFile() throws InterruptedException {
        CountDownLatch written = new CountDownLatch(1);
        Running<Long> run = ENDLESS.take(3)
                .onDone(written::countDown)
                .concat(Stream.never())
                .fork(FileStreams.write(file));
        written.await();
        assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);

        assertThatThrownBy(() -> NEW.onDone(Thread.currentThread()::interrupt).run(FileStreams.write(file)))
                .isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(file).hasContent("old");
    }

    /// A limit on the size of files stands in for a full disk.
    @Test
    void aRefusedWriteLeavesTheOldFile() throws Exception {
        Process child = Unix.java("ulimit -f 64; exec \"$@\"", Child.class, file.toString(), "100000")
                .start();
        assertThat(new String(child.getErrorStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("FileSystemException: " + file + ": File too large");
        assertThat(child.waitFor()).isEqualTo(1);
        assertThat(file).hasContent("old");
    }

    @ParameterizedTest
    @CsvSource({"exit, old", "finish, new"})
    void aJvmThatExitsLeavesNoTemporaryFileButLetsAHookFinish(String how, String content) throws Exception {
        assertThat(Unix.java("exec \"$@\"", Exiting.class, file.toString(), how)
                        .start()
                        .waitFor())
                .isZero();
        assertThat(FileStreams.walk(folder).runCollect()).containsExactly(file);
        assertThat(file).hasContent(content);
    }

    @Test
    void standardOutputIsNotReplacedWhenItIsAFile() throws Exception {
        ProcessBuilder child = Unix.java("\"$@\"; printf end", Child.class, "/dev/stdout", "2");
        assertThat(child.redirectOutput(ProcessBuilder.Redirect.appendTo(file.toFile()))
                        .start()
                        .waitFor())
                .isZero();
        assertThat(file).hasContent("oldnewnewend");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rwxrw-rw-"})
    void keepsPermissionsFromTheFirstByte(String permissions) throws IOException {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
        Stream<String> all = FileStreams.walk(folder)
                .map(path -> PosixFilePermissions.toString(Files.getPosixFilePermissions(path)));

        NEW.tap(_ -> assertThat(all.runCollect()).containsExactly(permissions, permissions))
                .run(FileStreams.write(file));
        assertThat(all.runCollect()).containsExactly(permissions);
    }

    @Test
    void writesThroughLinksEvenToAFileThatIsNotThereYet() throws IOException {
        Path links = Files.createDirectory(folder.resolve("links"));
        Files.createSymbolicLink(links.resolve("near"), Path.of("../file"));
        Path far = Files.createSymbolicLink(links.resolve("far"), Path.of("near"));
        Path dangling = Files.createSymbolicLink(links.resolve("dangling"), Path.of("../later"));
        NEW.run(FileStreams.write(far));
        NEW.run(FileStreams.write(dangling));

        assertThat(List.of(file, folder.resolve("later")))
                .allSatisfy(path -> assertThat(path).hasContent("new"));
        assertThat(FileStreams.walk(links).runCollect()).hasSize(3).allMatch(Files::isSymbolicLink);
    }

    @Test
    void aBadPathFailsBeforeUpstreamStarts() throws IOException {
        Stream<Bytes> input = Stream.fail(new AssertionError("started"));
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        for (Path path : List.of(folder, loop, file.resolve("below"))) {
            assertThatThrownBy(() -> input.throwing(IOException.class).run(FileStreams.write(path)))
                    .isInstanceOf(FileSystemException.class)
                    .hasMessageContaining(path.toString());
        }
        assertThatThrownBy(() -> input.run(FileStreams.write(folder.resolve("no/file"))))
                .hasCauseInstanceOf(NoSuchFileException.class);
    }

    @Test
    void writesToDevices() {
        assertThat(NEW.run(FileStreams.write(Path.of("/dev/null")))).isEqualTo(3);
        assertThatThrownBy(() -> NEW.run(FileStreams.write(Path.of("/dev/full"))))
                .hasMessageContaining("/dev/full: No space left on device");
    }

    @Test
    void writesToAPipe() throws Exception {
        Path pipe = Unix.pipe(folder);
        Process reader = new ProcessBuilder("wc", "-c", pipe.toString()).start();
        ENDLESS.take(10).run(FileStreams.write(pipe));
        assertThat(IoStreams.read(reader::getInputStream).run(Header.line())).startsWith("500000 ");
        assertThat(reader.waitFor()).isZero();
    }

    @Test
    void aWriteToAFullPipeCanBeCancelled() throws Exception {
        Path pipe = Unix.pipe(folder);
        try (RandomAccessFile reader = new RandomAccessFile(pipe.toFile(), "rw")) {
            Running<Long> run = Stream.of(Bytes.of(new byte[1 << 20])).fork(FileStreams.write(pipe));
            assertThat(reader.read()).isZero();
            assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);
        }
    }

    @Test
    void appendShowsItsBytesWhileUpstreamWaits() {
        Stream<Bytes> input = Stream.generate(out -> {
            out.write(Bytes.utf8("new"));
            assertThat(file).hasContent("old");
            out.idle();
            assertThat(file).hasContent("oldnew");
        });
        assertThat(input.run(FileStreams.append(file))).isEqualTo(3);
    }

    @Test
    void inPlaceWritesKeepWhatCameBeforeAFailureOrACancellation() throws InterruptedException {
        assertThatThrownBy(() -> NEW.concat(Stream.fail(new IOException("cut"))).run(FileStreams.overwrite(file)))
                .hasMessageContaining("cut");
        CountDownLatch written = new CountDownLatch(1);
        Running<Long> run = NEW.onDone(() -> {
                    written.countDown();
                    Clock.sleep(Duration.ofHours(1));
                })
                .fork(FileStreams.append(file));
        written.await();
        assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);
        assertThat(file).hasContent("newnew");
    }

    static final class Exiting {
        static void main(String[] args) throws InterruptedException {
            CountDownLatch written = new CountDownLatch(1);
            Running<Long> run = Stream.of(Bytes.utf8("new"))
                    .onDone(written::countDown)
                    .concat(Stream.never())
                    .fork(FileStreams.write(Path.of(args[0])));
            written.await();
            if (args[1].equals("finish")) {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> run.stop(Duration.ofSeconds(20))));
            }
            System.exit(0);
        }
    }

    static final class Child {
        static void main(String[] args) {
            Stream.repeatValue(Bytes.utf8("new"))
                    .take(Long.parseLong(args[1]))
                    .run(FileStreams.write(Path.of(args[0])));
        }
    }
}
