package dev.runnel.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.SimpleFileServer;
import dev.runnel.io.Command;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @TempDir
    Path folder;

    private record Result(int code, List<String> out, List<String> err) {}

    @Test
    void theTourIsTheDefaultAndLosesNothingToItsDroppedConnection() {
        Result result = demo();

        assertThat(result.code()).isZero();
        assertThat(result.out())
                .contains("server: dropping the connection")
                .anyMatch(line -> line.startsWith("server: asked for the rest"))
                .anyMatch(line -> line.startsWith("100% "))
                .anyMatch(line -> line.startsWith("100,000 requests"))
                .noneMatch(line -> line.contains("\u001b"));
    }

    @Test
    void downloadsAFileOrSaysWhyNot() throws IOException {
        Path source = write("site/a.txt", "hello");
        Path file = folder.resolve("copy");
        HttpServer server = SimpleFileServer.createFileServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                source.getParent(),
                SimpleFileServer.OutputLevel.NONE);
        server.start();
        try {
            String site = "http://localhost:" + server.getAddress().getPort();
            assertThat(demo("download", site + "/a.txt", file).out())
                    .containsExactly("0% 0 of 5 bytes", "100% 5 of 5 bytes", "saved 5 bytes in " + file);
            assertThat(demo("download", site + "/b.txt", file).err())
                    .singleElement()
                    .asString()
                    .contains("answered 404");
            assertThat(demo("download", "not a URL", file).err())
                    .singleElement()
                    .asString()
                    .contains("malformed");
            assertThat(demo("download", site).code()).isOne();
            assertThat(file).hasContent("hello");
        } finally {
            server.stop(0);
        }
    }

    @Test
    void printsTotalsTheTenCommonestWordsAndTheThroughput() throws IOException {
        Result result = demo("words", write("a.txt", "z y z\n\nk j i h g f e d c b y Z\n"));

        assertThat(result.code()).isZero();
        assertThat(result.out().getFirst()).isEqualTo("files: 1 lines: 3 words: 15");
        assertThat(ranking(result))
                .containsExactly("3 z", "2 y", "1 b", "1 c", "1 d", "1 e", "1 f", "1 g", "1 h", "1 i");
        assertThat(result.out().getLast()).matches("31 bytes in [0-9.]+ s: [0-9.]+ MB/s");
    }

    @Test
    void knowsTheWordsOfOtherScripts() throws IOException {
        Path file = write("a.txt", "Café cafe\u0301, ПРИВЕТ—привет हिन्दी 😀𠮷😀 don’t 'don't' \u0301");
        assertThat(ranking(demo("words", file))).containsExactly("2 café", "2 don't", "2 привет", "1 हिन्दी", "1 𠮷");
    }

    @Test
    void colourCodesAreNoWords() throws IOException {
        assertThat(ranking(demo("words", write("a.log", "\u001b[1;31merror\u001b[0m error"))))
                .containsExactly("2 error");
    }

    @Test
    void walksFoldersAndKeepsTheLinesOfFilesApart() throws IOException {
        write("a.txt", "one");
        write("b/c/d.txt", "two");
        write(".hidden/e.txt", "three");

        Result result = demo("words", folder);
        assertThat(result.out().getFirst()).isEqualTo("files: 2 lines: 2 words: 2");
        assertThat(ranking(result)).containsExactly("1 one", "1 two");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void doesNotFollowALoopOfLinks() throws IOException {
        write("a.txt", "one");
        Files.createSymbolicLink(folder.resolve("loop"), folder);
        assertThat(ranking(demo("words", folder))).containsExactly("1 one");
    }

    @Test
    void readsTheProjectsSourcesByDefault() throws IOException {
        write("api/src/A.java", "source");
        write("api/target/B.java", "generated");
        write("README.md", "prose");
        System.setProperty("runnel.root", folder.toString());
        try {
            assertThat(ranking(demo("words"))).containsExactly("1 source");
        } finally {
            System.clearProperty("runnel.root");
        }
    }

    @Test
    void aMissingFileGetsOneLine() throws IOException {
        Path missing = folder.resolve("missing");
        assertThat(demo("words", write("a.txt", "one"), missing)).isEqualTo(failure(missing, "no such file or folder"));
    }

    /// In a JVM of its own, because the superuser must first give up the right to read everything.
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void anUnreadableFileGetsOneLine() throws IOException {
        Path file = Files.setPosixFilePermissions(write("a.txt", "one"), Set.of());
        Command launcher = Files.isReadable(file)
                ? Command.of("setpriv", "--inh-caps=-all", "--bounding-set=-dac_override,-dac_read_search")
                : Command.of("env");
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = System.getProperty("java.class.path");
        Command demo =
                launcher.withArguments(List.of(java, "-cp", classes, Demo.class.getName(), "words", file.toString()));

        assertThatThrownBy(demo.stdout()::runDrain)
                .hasMessageContaining("exited with code 1")
                .hasMessageEndingWith("words: " + file + ": permission denied");
    }

    @Test
    void aMalformedFileGetsOneLine() throws IOException {
        Path file = Files.writeString(folder.resolve("a.txt"), "tea\ncafé\n", ISO_8859_1);
        assertThat(demo("words", folder))
                .isEqualTo(
                        failure(
                                file,
                                "line 2 is not UTF-8: found 0xE9 at byte offset 7;"
                                        + " save it as UTF-8, name its charset with TextOptions.of(charset), or allow replacing()"));
    }

    @Test
    void explainsItsUse() {
        assertThat(demo("--help").code()).isZero();
        assertThat(demo("words", "--help").out()).anyMatch(line -> line.startsWith("words [PATH...]"));
        assertThat(demo("wrods").code()).isEqualTo(2);
        assertThat(demo("wrods").err()).contains("demo: there is no demo named 'wrods'");
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static Result failure(Path file, String reason) {
        return new Result(1, List.of(), List.of("words: " + file + ": " + reason));
    }

    private static List<String> ranking(Result result) {
        return result.out().subList(2, result.out().size() - 2);
    }

    private static Result demo(Object... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = Demo.run(
                Arrays.stream(args).map(Object::toString).toList(),
                new PrintStream(out, true, UTF_8),
                new PrintStream(err, true, UTF_8));
        return new Result(code, lines(out), lines(err));
    }

    private static List<String> lines(ByteArrayOutputStream printed) {
        return printed.toString(UTF_8)
                .lines()
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
    }
}
