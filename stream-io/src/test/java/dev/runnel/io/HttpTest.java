package dev.runnel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamContext;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.testkit.StreamTestExtension;
import dev.runnel.testkit.VirtualTime;
import java.io.EOFException;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HttpTest extends HttpFixture {
    private static final String CHUNKED = "Transfer-Encoding: chunked";

    @Test
    void eachRunFetchesTheBodyHoweverItIsDelimited() throws IOException {
        String large = "0123456789".repeat(300_001);
        ScriptedServer server = serve(
                call -> call.respond(200, large),
                call -> call.head(200, CHUNKED).send("2\r\nab\r\n1\r\nc\r\n0\r\n\r\n"),
                call -> call.head(200).send("until closed"),
                call -> call.head(204));
        Stream<Bytes> body = Http.create().get(server.uri());

        assertThat(body.take(0).runCount()).isZero();
        assertThat(server.calls).isEmpty();
        assertThat(List.of(text(body), text(body), text(body), text(body)))
                .containsExactly(large, "abc", "until closed", "");
    }

    @Test
    void aResponseHasItsStatusAndHeadersAndOneBody() throws IOException {
        ScriptedServer server = serve(call -> call.respond(404, "gone", "X-Why: moved"));
        Stream<Http.Response> responses = http.withAcceptedStatuses(status -> status == 404)
                .send(request(server).build());

        assertThat(responses
                        .map(it ->
                                it.status() + it.headers().firstValue("x-why").orElseThrow() + text(it.body()))
                        .runCollect())
                .containsExactly("404movedgone");
        assertThat(text(responses.buffer(1).flatMap(Http.Response::body))).isEqualTo("gone");
        assertThatThrownBy(() -> text(responses.flatMap(it -> it.body().concat(it.body()))))
                .hasMessageContaining("only once");
        assertThatThrownBy(() -> text(responses.runHead().orElseThrow().body()))
                .hasMessageContaining("only while its response is being handled");
    }

    @Test
    void aHeadRequestHasNoBodyToMiss() throws IOException {
        ScriptedServer server = serve(call -> call.head(200, "Content-Length: 10"));
        assertThat(text(http.send(request(server).HEAD().build()).flatMap(Http.Response::body)))
                .isEmpty();
    }

    @Test
    void anErrorStatusFailsWithTheStartOfTheBody() throws IOException {
        ScriptedServer server = serve(
                call -> call.respond(503, "try\r\n\u001blater", "Retry-After: 7"),
                call -> call.head(500).send("x".repeat(20_000)).stall(),
                call -> call.head(500).send("and no more").stall());

        assertThatThrownBy(() -> text(http.get(server.uri()))).isInstanceOfSatisfying(HttpStatusException.class, e -> {
            assertThat(e).hasMessage("GET " + server.uri() + " answered 503: try later");
            assertThat(e.status()).isEqualTo(503);
            assertThat(e.retryAfter()).contains(Duration.ofSeconds(7));
        });
        assertThatThrownBy(() -> text(http.get(server.uri()))).isInstanceOfSatisfying(HttpStatusException.class, e -> {
            assertThat(e).hasMessageEndingWith(": " + "x".repeat(300) + "...");
            assertThat(e.bodyStart().size()).isEqualTo(8192);
        });
        assertThatThrownBy(() -> text(http.get(server.uri()))).hasMessageContaining("answered 500");
    }

    @Test
    void aTruncatedBodyFailsAfterWhatArrived() throws IOException {
        ScriptedServer server = serve(
                call -> call.head(200, "Content-Length: 100").send("a\nb\nc"),
                call -> call.head(200, CHUNKED).send("5\r\na\nb\nc\r\n"));
        for (String size : List.of("5 of 100", "5")) {
            List<String> lines = new ArrayList<>();
            assertThatThrownBy(() -> http.get(server.uri())
                            .via(Text.lines())
                            .throwing(IOException.class)
                            .runForEach(lines::add))
                    .isInstanceOf(EOFException.class)
                    .hasMessage("GET " + server.uri() + " failed: the body was cut off after " + size + " bytes");
            assertThat(lines).containsExactly("a", "b");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "not HTTP at all\r\n\r\n",
                "HTTP/1.1 200 X\r\nContent-Length: many\r\n\r\n",
                "HTTP/1.1 200 X\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"
            })
    void aMalformedResponseFailsAndFreesItsConnection(String response) throws IOException {
        ScriptedServer server = serve(call -> call.send(response).stall());
        assertThatThrownBy(() -> text(http.get(server.uri())))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("GET " + server.uri() + " failed: ");
        assertThat(server.calls)
                .allMatch(call -> call.clientLeft.orTimeout(5, TimeUnit.SECONDS).join());
    }

    @Test
    void aRefusedConnectionNamesTheRequest() throws IOException {
        ScriptedServer server = serve();
        server.close();
        assertThatThrownBy(() -> text(http.get(server.uri())))
                .isInstanceOf(ConnectException.class)
                .hasMessage("GET " + server.uri() + " failed: cannot connect");
    }

    @Test
    void silenceTimesOutBeforeAndAfterTheHeaders() throws Exception {
        for (ScriptedServer server : List.of(
                serve(ScriptedServer.Call::stall),
                serve(call -> call.head(200).send("some").stall()))) {
            assertThatThrownBy(() -> text(http.withIdleTimeout(SHORT).get(server.uri())))
                    .isInstanceOf(HttpTimeoutException.class)
                    .hasMessageContaining("Http.withIdleTimeout");
            assertThat(server.calls).allMatch(call -> call.clientLeft.join());
        }
    }

    @Test
    @ExtendWith(StreamTestExtension.class)
    void theIdleTimeoutIsOnByDefaultAndSkipsTimeSpentDownstream(VirtualTime time) throws Exception {
        CountDownLatch handled = new CountDownLatch(1);
        ScriptedServer server = serve(call -> {
            call.head(200).send("a\n");
            handled.await();
            call.send("b\n").stall();
        });
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        Waiter<Long> reader = new Waiter<>(() -> http.get(server.uri())
                .via(Text.lines())
                .tap(lines::add)
                .tap(_ -> handled.await())
                .runCount());
        assertThat(lines.take()).isEqualTo("a");
        time.advance(Duration.ofHours(1));
        handled.countDown();
        assertThat(lines.take()).isEqualTo("b");

        reader.assertWaitsForTheServer();
        time.advance(Duration.ofSeconds(59));
        reader.assertWaitsForTheServer();
        time.advance(Duration.ofSeconds(1));
        assertThatThrownBy(reader::result).hasMessageContaining("nothing moved for PT1M");
    }

    @Test
    void everyWayOfStoppingFreesTheConnection() throws Exception {
        ScriptedServer server =
                serve(call -> call.head(200, CHUNKED).send("1\r\na\r\n").stall());
        Stream<Bytes> body = http.get(server.uri());
        IOException downstream = new IOException();

        assertThat(body.runHead()).contains(Bytes.utf8("a"));
        assertThat(http.send(request(server).build()).runCount()).isOne();
        assertThatThrownBy(() -> text(body.flatMap(_ -> Stream.fail(downstream))))
                .isSameAs(downstream);
        try (var pieces = body.iterator()) {
            assertThat(pieces.next()).isEqualTo(Bytes.utf8("a"));
        }
        assertThatThrownBy(() -> body.runForEach(_ -> Thread.currentThread().interrupt()))
                .isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(server.calls).hasSize(5).allMatch(call -> call.clientLeft.join());
    }

    @Test
    void aWaitForTheHeadersCanBeCancelled() throws Exception {
        CompletableFuture<ScriptedServer.Call> asked = new CompletableFuture<>();
        ScriptedServer server = serve(call -> {
            asked.complete(call);
            call.stall();
        });
        Running<?> run = http.get(server.uri()).fork(Sink.drain());
        ScriptedServer.Call call = asked.get();
        assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);
        assertThat(call.clientLeft.get()).isTrue();
    }

    @Test
    void stoppingEarlyNeverBreaksAPooledConnectionForOthers() throws IOException {
        ScriptedServer server = serve(call -> {
            for (int ends = 0, next = 0;
                    next >= 0;
                    ends = (next = call.in.read()) == '\r' || next == '\n' ? ends + 1 : 0) {
                if (next == 0 || ends == 4) {
                    call.send("HTTP/1.1 200 X\r\nContent-Length: 2\r\n\r\nok");
                }
            }
        });
        Stream<Http.Response> post = http.send(
                request(server).POST(HttpRequest.BodyPublishers.noBody()).build());
        assertThat(Stream.range(0, 600)
                        .mapPar(
                                8,
                                n -> n % 2 == 0
                                        ? post.map(_ -> "ok").runHead().orElseThrow()
                                        : text(post.flatMap(Http.Response::body)))
                        .runCollect())
                .containsOnly("ok");
    }

    @Test
    void aBodyLargerThanTheHeapPasses() throws IOException {
        String block = "x".repeat(1 << 16);
        ScriptedServer server = serve(call -> {
            for (call.head(200); ; ) {
                call.send(block);
            }
        });
        assertThat(http.get(server.uri())
                        .scan(0L, (sum, piece) -> sum + piece.size())
                        .takeUntil(sum -> sum > 200_000_000)
                        .runLast()
                        .orElseThrow())
                .isGreaterThan(200_000_000);
    }

    @Test
    void aMillionTinyChunksKeepTheStackFlat() throws IOException {
        ScriptedServer server =
                serve(call -> call.head(200, CHUNKED).send("1\r\nx\r\n".repeat(1_000_000) + "0\r\n\r\n"));
        List<Progress> reports = new ArrayList<>();
        assertThat(http.withProgress(ProgressMeter.of(reports::add))
                        .get(server.uri())
                        .run(Sink.sum(Bytes::size)))
                .isEqualTo(1_000_000);
        assertThat(reports.getFirst()).isEqualTo(new Progress(0, OptionalLong.empty(), false));
        assertThat(reports.getLast()).isEqualTo(new Progress(1_000_000, OptionalLong.of(1_000_000), true));
    }

    // Request bodies

    @Test
    void aStreamIsSentAsItComesWithOrWithoutALength() throws IOException {
        CountDownLatch firstArrived = new CountDownLatch(1);
        ScriptedServer server = serve(
                call -> {
                    String first = call.chunk();
                    firstArrived.countDown();
                    call.respond(200, first + call.body());
                },
                call -> call.respond(200, call.body()));
        Stream<Bytes> bytes = Stream.of("a", "", "b")
                .concat(Stream.of("c").onStart(firstArrived::await))
                .map(Bytes::utf8);

        assertThat(post(http, server, Http.body(bytes))).isEqualTo("abc");
        assertThat(post(http, server, Http.body(bytes, 3))).isEqualTo("abc");
        assertThat(post(http, server, HttpRequest.BodyPublishers.ofString("plain")))
                .isEqualTo("plain");
        assertThat(server.seen("Content-Length")).containsExactly("none", "3", "5");
        assertThatThrownBy(() -> post(http, server, Http.body(bytes, 4))).hasMessageContaining("Too few bytes");
    }

    @Test
    void aStreamBodyRunsInTheContextOfItsRequest() throws Exception {
        ScopedValue<String> user = ScopedValue.newInstance();
        ScriptedServer server = serve(call -> call.respond(200, call.body()));
        var body = Http.body(Stream.fromCallable(() -> Bytes.utf8(user.orElse("nobody"))));

        try (var _ = StreamContext.carry(user)) {
            assertThat(ScopedValue.where(user, "ada").call(() -> post(http, server, body)))
                    .isEqualTo("ada");
        }
    }

    @Test
    void aStreamBodyWorksWithTheBareClient() throws Exception {
        ScriptedServer server = serve(call -> call.respond(200, call.body()));
        HttpRequest request =
                request(server).PUT(Http.body(Stream.of(Bytes.utf8("ab")))).build();
        assertThat(client.send(request, HttpResponse.BodyHandlers.ofString()).body())
                .isEqualTo("ab");
    }

    @Test
    void aFailingRequestBodyAbortsTheRequestWithItsOwnException() throws Exception {
        CountDownLatch firstArrived = new CountDownLatch(1);
        CompletableFuture<Throwable> serverSaw = new CompletableFuture<>();
        ScriptedServer server = serve(call -> {
            call.chunk();
            firstArrived.countDown();
            serverSaw.complete(catchThrowable(call::body));
        });
        RuntimeException failure = new IllegalStateException();
        Stream<Bytes> bytes =
                Stream.of(Bytes.utf8("a")).concat(Stream.<Bytes>fail(failure).onStart(firstArrived::await));

        assertThatThrownBy(() -> post(http, server, Http.body(bytes))).isSameAs(failure);
        assertThat(serverSaw.get()).isInstanceOf(IOException.class);
    }

    @Test
    void anUploadThatTheServerDoesNotReadTimesOutAndIsReleased() throws IOException {
        ScriptedServer server = serve(_ -> new CountDownLatch(1).await());
        List<Thread> threads = new CopyOnWriteArrayList<>();
        Stream<Bytes> endless =
                Stream.repeatValue(Bytes.of(new byte[1 << 16])).ensuring(() -> threads.add(Thread.currentThread()));

        assertThatThrownBy(() -> post(http.withIdleTimeout(SHORT), server, Http.body(endless)))
                .isInstanceOf(HttpTimeoutException.class);
        assertThat(threads).noneMatch(Thread::isAlive);
    }

    @Test
    @ExtendWith(StreamTestExtension.class)
    void waitingForTheRequestsOwnBodyIsNotIdleTime(VirtualTime time) throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        CountDownLatch ready = new CountDownLatch(1);
        ScriptedServer server = serve(call -> call.respond(200, call.body()));
        Stream<Bytes> slow = Stream.of(Bytes.utf8("late")).onStart(ready::await).onStart(started::countDown);
        // This body is read only once the client has asked for it.
        var body = HttpRequest.BodyPublishers.ofInputStream(() -> IoStreams.toInputStream(slow));
        Waiter<String> sender = new Waiter<>(() -> post(http, server, body));
        started.await();
        for (int minute = 0; minute < 3; minute++) {
            sender.assertWaitsForTheServer();
            time.advance(Duration.ofMinutes(1));
        }
        sender.assertWaitsForTheServer();
        ready.countDown();
        assertThat(sender.result()).isEqualTo("late");
    }

    // Redirects and credentials

    @Test
    void credentialsFollowARedirectOnlyWithinTheirOrigin() throws IOException {
        ScriptedServer other = serve(call -> call.respond(200, "there"));
        ScriptedServer own = serve(
                call -> call.respond(301, "", "Location: ?page=2"),
                call -> call.respond(302, "", "Location: " + other.uri()));
        Http secret = http.withHeader("Authorization", "Bearer abc")
                .withHeader("Cookie", "a=b")
                .withHeader("X-Api-Key", "key")
                .withHeader("Accept", "text/plain");

        assertThat(text(secret.get(own.uri()))).isEqualTo("there");
        assertThat(own.calls.getLast().line).isEqualTo("GET /data?page=2");
        for (String header : List.of("Authorization", "Cookie", "X-Api-Key")) {
            assertThat(own.seen(header)).hasSize(2).doesNotContain("none");
            assertThat(other.seen(header)).containsExactly("none");
        }
        assertThat(other.seen("Accept")).containsExactly("text/plain");
    }

    @ParameterizedTest
    @ValueSource(ints = {301, 302, 303, 307, 308})
    void aRedirectedPostKeepsItsBodyOnlyWhereTheStatusSaysSo(int status) throws IOException {
        ScriptedServer server = serve(
                call -> call.respond(status, call.body(), "Location: next"),
                call -> call.respond(200, call.line + " " + call.body()));
        assertThat(post(http, server, Http.body(Stream.of(Bytes.utf8("ab")))))
                .isEqualTo(status >= 307 ? "POST /next ab" : "GET /next ");
    }

    @Test
    void aRedirectThatLeadsNowhereFails() throws IOException {
        ScriptedServer loop = serve(call -> call.respond(302, "", "Location: /data"));
        assertThatThrownBy(() -> text(http.get(loop.uri()))).hasMessageContaining("after 10 redirects");
        assertThat(loop.calls).hasSize(11);
        assertThat(text(http.withAcceptedStatuses(status -> status == 302).get(loop.uri())))
                .isEmpty();

        for (String location : List.of("X: none", "Location: file:///data", "Location: /a b")) {
            ScriptedServer server = serve(call -> call.respond(302, "", location));
            assertThatThrownBy(() -> text(http.get(server.uri())))
                    .hasMessageEndingWith("302 without a usable Location");
        }
    }

    @Test
    void httpsNeedsTrustAndIsNeverRedirectedToHttp(@TempDir Path folder) throws Exception {
        SSLContext tls = selfSigned(folder.resolve("keys"));
        ScriptedServer plain = serve(call -> call.respond(200, "plain"));
        try (HttpClient trusting = HttpClient.newBuilder().sslContext(tls).build();
                ScriptedServer secure = new ScriptedServer(
                        tls.getServerSocketFactory(),
                        call -> call.respond(200, "secure"),
                        call -> call.respond(302, "", "Location: " + plain.uri()))) {
            Stream<Bytes> body = Http.on(trusting).get(secure.uri());

            assertThat(text(body)).isEqualTo("secure");
            assertThatThrownBy(() -> text(body)).hasMessageContaining("from https to http");
            assertThatThrownBy(() -> text(http.get(secure.uri()))).isInstanceOf(SSLHandshakeException.class);
            assertThat(plain.calls).isEmpty();
        }
    }

    @Test
    void aClientThatRedirectsByItselfIsGivenNoCredentials() throws IOException {
        ScriptedServer server =
                serve(call -> call.respond(302, "", "Location: /next"), call -> call.respond(200, "ok"));
        try (HttpClient redirecting = HttpClient.newBuilder()
                .followRedirects(HttpClient.Redirect.NORMAL)
                .build()) {
            assertThat(text(Http.on(redirecting).get(server.uri()))).isEqualTo("ok");
            assertThatIllegalArgumentException()
                    .isThrownBy(() ->
                            Http.on(redirecting).withHeader("X-Api-Key", "key").get(server.uri()))
                    .withMessageContaining("Redirect.NEVER");
        }
    }

    @Test
    void messagesHoldNoCredentials() throws IOException {
        ScriptedServer server = serve(
                call -> call.respond(401, "refused " + call.line + " with SECRET3, " + call.header("X-Api-Key")),
                call -> call.head(200, "Content-Length: 1"),
                call -> call.respond(302, "see SECRET5", "Location: /a b?sig=SECRET5"));
        URI uri = URI.create(server.uri().toString().replace("//", "//me:SECRET1@") + "?token=SECRET2");
        Http secret = http.withHeader("Authorization", "Bearer SECRET3").withHeader("X-Api-Key", "SECRET4==");
        List<Throwable> failures = new ArrayList<>();
        for (int call = 0; call < 3; call++) {
            failures.add(catchThrowable(() -> text(secret.get(uri))));
        }
        failures.add(catchThrowable(() -> http.withHeader("Authorization", "SECRET6\r\nX-Forged: 1")));
        failures.add(catchThrowable(() -> http.get(URI.create("http://me:SECRET7@/"))));

        assertThat(failures.getFirst()).hasMessageEndingWith("401: refused GET /data?*** with ***, ***");
        assertThat(failures).allSatisfy(failure -> {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            assertThat(trace.toString()).doesNotContain("SECRET");
        });
    }

    @Test
    void badArgumentsFailAtTheCall() {
        assertThatThrownBy(() -> Http.on(null)).hasMessageStartingWith("client ");
        assertThatThrownBy(() -> http.get(URI.create("ftp://127.0.0.1/a"))).hasMessageStartingWith("uri ");
        assertThatThrownBy(() -> http.withIdleTimeout(Duration.ZERO)).hasMessageStartingWith("timeout ");
        assertThatThrownBy(() -> http.withHeader("X-Name", "é")).hasMessageStartingWith("value ");
        assertThatThrownBy(() -> http.withHeader("a b", "c")).hasMessageContaining("header name");
        assertThatThrownBy(() -> Http.body(Stream.empty(), -1)).hasMessageStartingWith("length ");
    }

    private static SSLContext selfSigned(Path file) throws Exception {
        Command.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString())
                .withArguments(List.of(
                        "-genkeypair -keyalg EC -storepass secret -dname CN=test -ext san=ip:127.0.0.1".split(" ")))
                .stdout()
                .runDrain();
        KeyStore store = KeyStore.getInstance(file.toFile(), "secret".toCharArray());
        KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(store, "secret".toCharArray());
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), trust.getTrustManagers(), null);
        return tls;
    }

    private static HttpRequest.Builder request(ScriptedServer server) {
        return HttpRequest.newBuilder(server.uri());
    }

    private static String post(Http http, ScriptedServer server, HttpRequest.BodyPublisher body) throws IOException {
        return text(http.send(request(server).POST(body).build()).flatMap(Http.Response::body));
    }
}
