package dev.runnel.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.FileStreams;
import dev.runnel.io.IoStreams;
import dev.runnel.io.Tail;
import dev.runnel.io.Text;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Scanner;

class FileAccess {
    private static final String SPECIAL = "No; a pipe or a device gets a platform thread";
    private static final String BUFFER = "A buffer of 64 KB";

    @Entry(of = FileStreams.class, forks = SPECIAL)
    static void fileStreamsRead(Path file) {
        IO.println(FileStreams.read(file).via(Text.lines()).runCollect());
        IO.println(FileStreams.read(file, 4, 2).via(Text.decode()).runCollect());
    }

    @Entry(of = FileStreams.class, forks = SPECIAL, readsAhead = BUFFER)
    static void fileStreamsWrite(Path file) throws IOException {
        long size = Stream.of("three").via(Text.unlines()).run(FileStreams.write(file));

        IO.println(size + " bytes: " + Files.readAllLines(file));
    }

    @Entry(of = FileStreams.class, forks = SPECIAL, readsAhead = BUFFER)
    static void fileStreamsAppend(Path file) throws IOException {
        Stream.of("three").via(Text.unlines()).run(FileStreams.append(file));

        IO.println(Files.readAllLines(file));
    }

    @Entry(of = FileStreams.class, forks = SPECIAL, readsAhead = BUFFER)
    static void fileStreamsOverwrite(Path file) throws IOException {
        Stream.of("three").via(Text.unlines()).run(FileStreams.overwrite(file));

        IO.println(Files.readAllLines(file));
    }

    @Entry(of = FileStreams.class, readsAhead = "The names in each folder that it has entered")
    static void fileStreamsWalk(Path file) throws IOException {
        Path folder = file.getParent();
        Files.createFile(folder.resolve("list.txt"));

        FileStreams.walk(folder).map(folder::relativize).runForEach(IO::println);
    }

    @Entry(of = Tail.class, readsAhead = "The rest of a piece of 16 KB, and an unfinished line")
    static void tailLines(Path file) {
        Tail.of(file)
                .lines()
                .take(2)
                .runForEach(line ->
                        IO.println(line.value() + ", then " + line.next().offset()));
    }

    @Entry(of = Tail.class)
    static void tailBytes(Path file) {
        Tail.of(file).bytes().take(1).runForEach(piece -> IO.println(piece.value()));
    }

    @Entry(of = IoStreams.class, forks = Entry.UNLESS_PULLED)
    static void ioStreamsRead() {
        IoStreams.read(() -> new ByteArrayInputStream(new byte[] {1, 2})).runForEach(IO::println);
    }

    @Entry(of = IoStreams.class, forks = Entry.UNLESS_PULLED)
    static void ioStreamsReadBorrowed() throws IOException {
        try (InputStream in = new ByteArrayInputStream(new byte[] {1, 2, 3})) {
            IO.println("version " + in.read());
            IoStreams.readBorrowed(in).runForEach(IO::println);
        }
    }

    @Entry(of = IoStreams.class, readsAhead = BUFFER)
    static void ioStreamsWrite(Path file) throws IOException {
        Stream.of("three").via(Text.unlines()).run(IoStreams.write(() -> Files.newOutputStream(file)));

        IO.println(Files.readAllLines(file));
    }

    @Entry(of = IoStreams.class, readsAhead = BUFFER)
    static void ioStreamsWriteBorrowed() {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Stream.of("a", "b").via(Text.encode()).run(IoStreams.writeBorrowed(out));
        out.write('!');

        IO.println(out.toString(UTF_8));
    }

    @Entry(
            of = IoStreams.class,
            forks = Entry.UNLESS_PULLED,
            readsAhead = "The rest of one piece, and what the parser buffers")
    static void ioStreamsParse() {
        Pipeline<Bytes, String> words =
                IoStreams.parse((in, out) -> new Scanner(in, UTF_8).forEachRemaining(out::write));

        IO.println(Stream.of("one t", "wo").via(Text.encode()).via(words).runCollect());
    }

    @Entry(of = IoStreams.class, forks = Entry.UNLESS_PULLED, readsAhead = BUFFER)
    static void ioStreamsFromOutputStream() {
        IoStreams.fromOutputStream(out -> new DataOutputStream(out).writeInt(258))
                .runForEach(IO::println);
    }

    @Entry(of = IoStreams.class, forks = Entry.UNLESS_PULLED + "; a read that may wait gets a daemon thread")
    static void ioStreamsStdin() {
        IoStreams.stdin().via(Text.lines()).runForEach(IO::println);
    }

    @Entry(of = IoStreams.class, readsAhead = BUFFER)
    static void ioStreamsStdout() {
        Stream.of("a", "b").via(Text.unlines()).run(IoStreams.stdout());
    }

    @Entry(of = IoStreams.class, readsAhead = BUFFER)
    static void ioStreamsStderr() {
        Stream.of("disk full").via(Text.unlines()).run(IoStreams.stderr());
    }
}
