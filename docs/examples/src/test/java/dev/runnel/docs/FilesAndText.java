package dev.runnel.docs;

import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Digest;
import dev.runnel.io.FileStreams;
import dev.runnel.io.IoStreams;
import dev.runnel.io.Tail;
import dev.runnel.io.Text;
import dev.runnel.io.TextOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

class FilesAndText {
    static void read() throws IOException {
        // #region read
        Path log = Files.createTempFile("app", ".log");
        Files.writeString(log, "INFO started\r\nWARN low on disk\r\nINFO done");

        FileStreams.read(log)
                .via(Text.lines())
                .filter(line -> line.startsWith("WARN"))
                .ensuring(() -> Files.delete(log))
                .throwing(IOException.class)
                .runForEach(IO::println);
        // #endregion
    }

    static void write() throws IOException {
        // #region write
        Path file = Files.createTempFile("squares", ".txt");

        var written = Stream.range(1, 4)
                .map(n -> n + " squared is " + n * n)
                .via(Text.unlines())
                .run(FileStreams.write(file).zip(Digest.sha256().map(Bytes::toHex)));

        IO.println(written);
        // #endregion
        Files.delete(file);
    }

    static void tail() throws IOException {
        // #region tail
        Path log = Files.writeString(Files.createTempFile("app", ".log"), "one\ntwo\nthree\n");

        Tail.Position saved = Tail.of(log).lines().runHead().orElseThrow().next();

        Tail.of(log).from(saved).lines().take(2).runForEach(line -> IO.println(line.value()));
        // #endregion
        Files.delete(log);
    }

    static void bridges() {
        // #region bridges
        IoStreams.read(() -> new ByteArrayInputStream(new byte[] {'h', 'i'}))
                .via(Text.lines())
                .map(line -> line + "!")
                .via(Text.unlines())
                .run(IoStreams.stdout());
        // #endregion
    }

    static void bytes() {
        // #region bytes
        Bytes greeting = Bytes.utf8("hi there");

        IO.println(greeting.slice(0, 2));
        IO.println(greeting.slice(0, 2).equals(Bytes.of(new byte[] {'h', 'i'})));
        // #endregion
    }

    static void malformed() {
        // #region malformed
        Bytes latin1 = Bytes.of("tea\ncafé\n".getBytes(StandardCharsets.ISO_8859_1));

        Stream.of(latin1)
                .via(Text.lines(TextOptions.of(StandardCharsets.ISO_8859_1)))
                .runForEach(IO::println);

        Stream.of(latin1)
                .via(Text.lines())
                .catchAll(e -> Stream.of(e.getMessage()))
                .runForEach(IO::println);
        // #endregion
    }

    static void limit() {
        // #region limit
        Stream<Bytes> endless = Stream.repeatValue(Bytes.utf8("no line end "));

        endless.via(Text.lines(TextOptions.UTF_8.withMaxLineBytes(1000)))
                .catchAll(e -> Stream.of(e.getMessage()))
                .runForEach(IO::println);
        // #endregion
    }
}
