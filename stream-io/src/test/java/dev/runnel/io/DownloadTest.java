package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.io.ScriptedServer.Call;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.runtime.function.ThrowingConsumer;
import dev.runnel.testkit.StreamTestExtension;
import dev.runnel.testkit.VirtualTime;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadTest extends HttpFixture {
    private static final String V1 = "ETag: \"v1\"";
    private static final String V2 = "ETag: \"v2\"";
    private static final String DATE = "Sun, 06 Nov 1994 08:49:37 GMT";

    @TempDir
    Path folder;

    @Test
    void resumesAfterAnyNumberOfDropsThatEachGetFurther() throws IOException {
        Random random = new Random(1);
        String content =
                random.ints(300_000, 'a', 'z' + 1).mapToObj(Character::toString).collect(Collectors.joining());
        ScriptedServer server = serve(call -> {
            int from = Integer.parseInt("0" + call.header("Range").replaceAll("\\D", ""));
            call.head(
                            from == 0 ? 200 : 206,
                            V1,
                            "Content-Length: " + (300_000 - from),
                            "Content-Range: bytes " + from + "-299999/300000")
                    .send(content.substring(from, Math.min(300_000, from + 1 + random.nextInt(30_000))));
        });
        List<Progress> reports = new ArrayList<>();

        assertThat(download(http.withProgress(ProgressMeter.of(reports::add).withInterval(Duration.ZERO)), server))
                .isEqualTo(content);
        assertThat(server.seen("If-Range"))
                .hasSizeGreaterThan(10)
                .containsOnlyOnce("none")
                .containsOnly("none", "\"v1\"");
        assertThat(reports).extracting(Progress::total).containsOnly(OptionalLong.of(300_000));
        assertThat(reports)
                .extracting(Progress::transferred)
                .isSorted()
                .startsWith(0L)
                .endsWith(300_000L);
        assertThat(text(http.resumable(server.uri()))).isEqualTo(content);
    }

    @Test
    @ExtendWith(StreamTestExtension.class)
    void resumesByADateAndThroughAPassingErrorAfterItsRetryAfter(VirtualTime time) throws Exception {
        ScriptedServer server = serve(
                call -> cutOff(call, "Last-Modified: " + DATE),
                call -> call.respond(503, "", "Retry-After: 5"),
                call -> call.respond(206, "efghij", "Content-Range: bytes 4-9/10"));

        assertThat(download(http, server)).isEqualTo("abcdefghij");
        assertThat(server.seen("Range")).containsExactly("none", "bytes=4-", "bytes=4-");
        assertThat(server.seen("If-Range")).containsExactly("none", DATE, DATE);
        assertThat(time.elapsed()).hasSeconds(5);
    }

    @Test
    @ExtendWith(StreamTestExtension.class)
    void resumesAfterAStall(VirtualTime time) throws Exception {
        ScriptedServer server = serve(
                call -> cutOff(call, V1).stall(),
                call -> call.respond(206, "efghij", V1, "Content-Range: bytes 4-9/10"));
        CountDownLatch started = new CountDownLatch(1);
        Waiter<String> reader =
                new Waiter<>(() -> text(http.resumable(server.uri()).tap(_ -> started.countDown())));
        started.await();
        reader.assertWaitsForTheServer();
        time.advance(Duration.ofMinutes(1));
        assertThat(reader.result()).isEqualTo("abcdefghij");
    }

    static List<ThrowingConsumer<Call>> continuations() {
        return List.of(
                call -> call.respond(200, "abcdefghij", V1),
                call -> call.respond(206, "cdefghij", V1, "Content-Range: bytes 2-9/10"),
                call -> call.respond(206, "efg", V1, "Content-Range: bytes 4-6/10"),
                call -> call.head(206, V1, "Content-Range: bytes 4-9/10").send("efg"));
    }

    @ParameterizedTest
    @MethodSource("continuations")
    void goesOnWhenTheSameVersionComesInAnotherRange(ThrowingConsumer<Call> second) throws IOException {
        ScriptedServer server = serve(
                call -> cutOff(call, V1), second, call -> call.respond(206, "hij", V1, "Content-Range: bytes 7-9/10"));
        assertThat(text(http.resumable(server.uri()))).isEqualTo("abcdefghij");
    }

    @Test
    void aDropAfterTheLastByteIsNoLoss() throws IOException {
        ScriptedServer server = serve(
                call -> call.head(200, V1, "Transfer-Encoding: chunked").send("4\r\nabcd\r\n"),
                call -> call.respond(416, "no such range", "Content-Range: bytes */4"));
        assertThat(download(http, server)).isEqualTo("abcd");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Content-Range: bytes */10", "X: none"})
    void aRangeWithoutATotalIsNotTakenForTheRest(String refusal) throws IOException {
        ScriptedServer server = serve(
                call -> call.head(200, V1, "Transfer-Encoding: chunked").send("4\r\nabcd\r\n"),
                call -> call.respond(206, "efg", V1, "Content-Range: bytes 4-6/*"),
                call -> call.respond(206, "hij", V1, "Content-Range: bytes 7-9/*"),
                call -> call.respond(416, "", refusal));
        assertThat(download(http, server)).isEqualTo("abcdefghij");
        assertThat(server.seen("Range")).containsExactly("none", "bytes=4-", "bytes=7-", "bytes=10-");
    }

    static List<ThrowingConsumer<Call>> changes() {
        return List.of(
                call -> call.respond(200, "ABCDEFGHIJ", V2),
                call -> call.respond(200, "ABCDEFGHIJ"),
                call -> call.respond(206, "EFGHIJ", V2, "Content-Range: bytes 4-9/10"),
                call -> call.respond(206, "EFGHIJK", "Content-Range: bytes 4-10/11"),
                call -> call.respond(206, "ghij", V1, "Content-Range: bytes 6-9/10"),
                call -> call.respond(206, "efghij", V1),
                call -> call.respond(416, "", "Content-Range: bytes */2"));
    }

    @ParameterizedTest
    @MethodSource("changes")
    void neverJoinsWhatDoesNotFit(ThrowingConsumer<Call> second) throws IOException {
        ScriptedServer server = serve(call -> cutOff(call, V1), second, call -> call.respond(200, "new", V2));
        assertThat(download(http, server)).isEqualTo("new");

        ScriptedServer again = serve(call -> cutOff(call, V1), second);
        assertThatThrownBy(() -> text(http.resumable(again.uri()))).hasMessageContaining("the resource has changed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X: none",
                "ETag: W/\"v1\"\r\nLast-Modified: " + DATE,
                "Date: " + DATE + "\r\nLast-Modified: " + DATE
            })
    void startsOverWithoutAStrongValidator(String headers) throws IOException {
        ScriptedServer server = serve(call -> cutOff(call, headers), call -> call.respond(200, "ABCDEFGHIJ"));
        List<Progress> reports = new ArrayList<>();
        assertThat(download(http.withProgress(ProgressMeter.of(reports::add).withInterval(Duration.ZERO)), server))
                .isEqualTo("ABCDEFGHIJ");
        assertThat(server.seen("Range")).containsExactly("none", "none");
        assertThat(reports).extracting(Progress::transferred).isSorted();
        assertThat(reports).filteredOn(Progress::done).containsExactly(new Progress(10, OptionalLong.of(10), true));

        ScriptedServer again = serve(call -> cutOff(call, headers));
        assertThatThrownBy(() -> text(http.resumable(again.uri()))).hasMessageContaining("no strong ETag");
    }

    @ParameterizedTest
    @ValueSource(strings = {"X: none", V1})
    @ExtendWith(StreamTestExtension.class)
    void givesUpOnAServerThatNeverGetsFurtherAndKeepsTheOldFile(String header, VirtualTime time) throws Exception {
        Files.writeString(file(), "old");
        ScriptedServer server = serve(call -> cutOff(call, header));

        assertThatThrownBy(() -> download(Http.on(client), server)).isInstanceOf(EOFException.class);
        assertThat(server.calls).hasSize(9);
        // From 0.1 s, doubling, to 10 s is 22.7 s in all, give or take a fifth.
        assertThat(time.elapsed()).isBetween(Duration.ofMillis(18_160), Duration.ofMillis(27_240));
        assertOnlyTheOldFileRemains();
    }

    @Test
    void aLastingFailureIsNotRetried() throws IOException {
        Files.writeString(file(), "old");
        ScriptedServer refusing = serve(call -> call.respond(503, ""));
        ScriptedServer gone = serve(call -> cutOff(call, V1), call -> call.respond(404, ""));
        ScriptedServer fine = serve(call -> call.respond(200, "new", V1));
        IOException failure = new IOException();
        Http listening = http.withProgress(ProgressMeter.of(progress -> {
            if (progress.transferred() > 0) {
                throw failure;
            }
        }));

        assertThatThrownBy(() -> download(http, refusing)).hasMessageContaining("503");
        assertThatThrownBy(() -> download(http, gone)).hasMessageContaining("404");
        assertThatThrownBy(() -> download(listening, fine)).isSameAs(failure);
        assertThat(List.of(refusing, gone, fine))
                .extracting(server -> server.calls.size())
                .containsExactly(1, 2, 1);
        assertOnlyTheOldFileRemains();
    }

    @Test
    void anInterruptedDownloadPublishesNothing() throws IOException {
        Files.writeString(file(), "old");
        ScriptedServer server = serve(call -> cutOff(call, V1).stall());
        ProgressMeter interrupting = ProgressMeter.of(progress -> {
            if (progress.transferred() > 0) {
                assertThat(file()).hasContent("old");
                Thread.currentThread().interrupt();
            }
        });

        assertThatThrownBy(() -> download(http.withProgress(interrupting.withInterval(Duration.ZERO)), server))
                .isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertOnlyTheOldFileRemains();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void doesNotStartOverIntoADevice() throws IOException {
        ScriptedServer server = serve(call -> cutOff(call, "X: none"));
        assertThatThrownBy(() -> http.download(server.uri(), Path.of("/dev/null")))
                .hasMessageContaining("cannot be resumed");
    }

    private static Call cutOff(Call call, String header) throws IOException {
        return call.head(200, header, "Content-Length: 10").send("abcd");
    }

    private Path file() {
        return folder.resolve("file");
    }

    private String download(Http http, ScriptedServer server) throws IOException {
        assertThat(http.download(server.uri(), file())).isEqualTo(Files.size(file()));
        assertThat(folder.toFile().list()).containsExactly("file");
        return Files.readString(file());
    }

    private void assertOnlyTheOldFileRemains() {
        assertThat(folder.toFile().list()).containsExactly("file");
        assertThat(file()).hasContent("old");
    }
}
