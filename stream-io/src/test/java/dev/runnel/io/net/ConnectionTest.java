package dev.runnel.io.net;

import static dev.runnel.io.Eventually.holds;
import static dev.runnel.io.Eventually.next;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Header;
import dev.runnel.io.Text;
import dev.runnel.io.TextOptions;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamContext;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ConnectionTest extends NetFixture {
    @Test
    void aClientThatHasHalfClosedGetsTheWholeReply() throws Exception {
        Connection client = connect(serve(c -> {
            Bytes request = Bytes.concat(c.input().runCollect());
            Stream.of(request, request).run(c.output());
        }));
        Bytes request = Bytes.of(noise(3_000_000));

        assertThat(Stream.of(request).run(client.output())).isEqualTo(3_000_000);
        assertThat(Bytes.concat(client.input().runCollect())).isEqualTo(Bytes.concat(List.of(request, request)));
        assertThat(client.input().runCount()).isZero();
        assertThatThrownBy(() -> client.write(request)).hasMessageContaining("has ended");
    }

    @Test
    void aServerThatHasHalfClosedStillReads() throws Exception {
        Connection client = connect(serve(c -> {
            Stream.of(Bytes.utf8("a")).run(c.outputKeptOpen());
            c.write(Bytes.utf8("b"));
            c.endOutput();
            events.add(Thread.currentThread().isVirtual() + " " + text(c.input()));
        }));
        assertThat(text(client.input())).isEqualTo("ab");
        Stream.of(Bytes.utf8("heard")).run(client.output());
        assertThat(next(events)).isEqualTo("true heard");
    }

    @Test
    void headersComeFirstAndNoByteIsLostWhereverTheInputIsCut() throws Exception {
        TcpServer server = serve(c -> {
            String line = c.read(Header.line());
            Bytes magic = c.read(Header.bytes(2));
            c.read(Header.bytes(0));
            events.add(line + "|" + text(Stream.of(magic)) + "|" + text(c.input()));
        });
        String message = "PUT\r\nv1body";
        for (int cut = 0; cut <= message.length(); cut++) {
            try (Socket client = dial(server)) {
                send(client, message.substring(0, cut));
                Thread.sleep(3);
                send(client, message.substring(cut));
            }
            assertThat(next(events)).isEqualTo("PUT|v1|body");
        }
    }

    @Test
    void repliesToPipelinedRequestsLeaveTogether() throws Exception {
        Socket client =
                dial(serve(c -> c.input().via(Text.lines()).via(Text.unlines()).run(c.output())));
        String requests = "request\n".repeat(20);
        int reads = 0;
        for (int round = 0; round < 500; round++) {
            send(client, requests);
            for (int missing = requests.length(); missing > 0; reads++) {
                missing -= client.getInputStream().read(new byte[missing]);
            }
        }
        // A batch is cut only if its handler loses the processor for a while. Unbatched, there are 40 writes a round.
        assertThat(reads).isLessThan(600);
    }

    @Test
    void aLoneReplyDoesNotWaitForTheTimer() throws Exception {
        Socket client = dial(own(Style.STREAMS.echo(reactor, anyPort)));
        long fastest = Long.MAX_VALUE;
        for (int round = 0; round < 1000; round++) {
            long start = System.nanoTime();
            assertEchoes(client);
            fastest = Math.min(fastest, System.nanoTime() - start);
        }
        assertThat(fastest).as("the timer leaves a reply alone for this long").isLessThan(500_000);
    }

    @Test
    void aSlowHandlerDoesNotHoldBackEarlierReplies() throws Exception {
        Semaphore allowed = new Semaphore(1);
        Socket client = dial(serve(c -> c.input()
                .via(Text.lines())
                .tap(_ -> allowed.acquire())
                .via(Text.unlines())
                .run(c.output())));
        send(client, "x\n".repeat(50));
        for (int reply = 0; reply < 50; reply++) {
            assertThat(receive(client, 2)).isEqualTo("x\n");
            Thread.sleep(reply % 5); // the timer stops and starts again
            allowed.release();
        }
    }

    @Test
    void aReplyOutlivesTheCloseOfAConnectionWithUnreadInput() throws Exception {
        Bytes reply = Bytes.of(noise(1_000_000));
        Socket client = dial(own(Tcp.serve(anyPort.withLinger(ofSeconds(30)), c -> c.write(reply))));
        send(client, "never read");
        Thread.sleep(100);
        send(client, "nor this");
        assertThat(Bytes.of(client.getInputStream().readAllBytes())).isEqualTo(reply);
    }

    @Test
    void closingWaitsForTheOtherSideOnlyAsLongAsItLingers() throws Exception {
        TcpServer server = own(Tcp.serve(anyPort.withLinger(ofMillis(30)), c -> c.write(Bytes.utf8("bye"))));
        assertThat(receiveAll(dial(server))).isEqualTo("bye");
        holds(() -> server.connections() == 0);
    }

    @Test
    void anUploadThatFailsDoesNotLookComplete() throws Exception {
        TcpServer server = serve(c -> events.add("complete: " + text(c.input())));
        try (Connection client = connect(server)) {
            Stream<Bytes> broken = Stream.of(Bytes.utf8("half")).concat(Stream.fail(new IOException("disk")));
            assertThatThrownBy(() -> broken.throwing(IOException.class).run(client.output()))
                    .hasMessage("disk");
        }
        assertThat(next(failures)).isInstanceOf(SocketException.class);
        assertThat(events).isEmpty();
    }

    @Test
    void aResetIsNotTakenForAnEndAfterAWriteHasMetIt() throws Exception {
        CountDownLatch wasReset = new CountDownLatch(1);
        Socket client = dial(serve(c -> {
            events.add("accepted");
            wasReset.await();
            Stream.repeatValue(Bytes.utf8("x"))
                    .tap(c::write)
                    .catchAll(_ -> Stream.empty())
                    .runDrain();
            events.add("complete: " + text(c.input()));
        }));
        next(events);
        reset(client);
        wasReset.countDown();
        assertThat(next(failures)).isInstanceOf(IOException.class);
        assertThat(events).isEmpty();
    }

    @Test
    void aHandlerCanAnswerAFailure() throws Exception {
        Socket client = dial(serve(c -> {
            try {
                c.input()
                        .via(Text.lines(TextOptions.UTF_8.withMaxLineBytes(1000)))
                        .via(Text.unlines())
                        .throwing(IOException.class)
                        .run(c.output());
            } catch (IOException _) {
                c.write(Bytes.utf8("too long"));
            }
        }));
        send(client, "fine\n" + "x".repeat(200_000));
        assertThat(receiveAll(client)).isEqualTo("fine\ntoo long");
    }

    @Test
    void timeoutsOfReadsLoseNothingAndLeaveTheConnectionOpen() throws Exception {
        Connection client = connect(serve(
                c -> Stream.range(0, 200).tap(_ -> Thread.sleep(1)).runForEach(n -> c.write(Bytes.utf8(n + " ")))));
        List<Bytes> pieces = new ArrayList<>();
        for (boolean more = true; more; ) {
            try {
                more = client.input()
                                .take(1)
                                .timeout(ofMillis(1))
                                .tap(pieces::add)
                                .throwing(TimeoutException.class)
                                .runCount()
                        > 0;
            } catch (TimeoutException _) {
                // and again
            }
        }
        assertThat(text(Stream.fromIterable(pieces)))
                .isEqualTo(
                        String.join("", Stream.range(0, 200).map(n -> n + " ").runCollect()));
    }

    @Test
    void anIdleTimeoutFailsOnlyThatRead() throws Exception {
        TcpServer server = own(Style.STREAMS.echo(reactor, anyPort));
        Connection client = own(Tcp.connect(Endpoint.of(server.address()).withIdleTimeout(ofMillis(400))));
        assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(() -> client.read(Header.line()));
        client.write(Bytes.utf8("alive\n"));
        assertThat(client.read(Header.line())).isEqualTo("alive");
    }

    @Test
    void aSlowReaderIsNoWriteTimeout() throws Exception {
        Socket client = dial(
                own(Tcp.serve(anyPort.withWriteTimeout(ofMillis(600)), c -> c.write(Bytes.of(new byte[12_000_000])))));
        for (int round = 0; round < 30; round++) {
            client.getInputStream().skipNBytes(50_000);
            Thread.sleep(50);
        }
        assertThat(client.getInputStream().readAllBytes()).hasSize(10_500_000);
    }

    @Test
    void aBlockedWriteCanBeCancelled() throws Exception {
        Connection client = connect(serve(_ -> Stream.never().runDrain()));
        Running<Long> sending = Stream.repeatValue(Bytes.of(new byte[100_000])).fork(client.output());
        Thread.sleep(100);
        assertThat(sending.cancel()).isInstanceOf(Exit.Cancelled.class);
    }

    @Test
    void closingEndsAReadOnAnotherThreadAndASecondReaderIsRefused() throws Exception {
        Connection client = connect(serve(c -> {
            c.write(Bytes.utf8("x"));
            c.input().runDrain();
        }));
        Running<Long> reading = client.input().tap(_ -> events.add("reading")).fork(Sink.count());
        next(events);
        assertThatIllegalStateException().isThrownBy(client.input()::runDrain);
        client.close();
        assertThatThrownBy(reading::join).hasRootCauseMessage("the connection is closed");
    }

    @Test
    void piecesFromSeveralThreadsStayWhole() throws Exception {
        Connection client = connect(serve(c -> Stream.range(0, 80)
                .runForEachPar(
                        8, n -> c.write(Bytes.utf8(Character.toString('0' + n).repeat(100_000 + n) + "\n")))));
        assertThat(client.input()
                        .via(Text.lines())
                        .map(line -> line.chars().distinct().count())
                        .runCollect())
                .hasSize(80)
                .containsOnly(1L);
    }

    @Test
    void aStopCancelsAndAwaitsHandlersAndNeverEndsTheirInput() throws Exception {
        TcpServer server = serve(c -> c.input()
                .tap(_ -> events.add("reading"))
                .onExit(exit -> {
                    Thread.sleep(50);
                    events.add(exit.getClass().getSimpleName());
                })
                .runDrain());
        send(dial(server), "half");
        next(events);
        server.stop(ofMillis(10));
        assertThat(events).containsExactly("Cancelled");
    }

    @Test
    void aHandlerCanEndItsStreamWhenTheServerStops() throws Exception {
        TcpServer server = serve(c -> Stream.tick(ofMillis(5))
                .haltWhen(c.serverStopping())
                .map(_ -> "tick")
                .concat(Stream.of("bye"))
                .via(Text.unlines())
                .run(c.output()));
        Connection client = connect(server);
        assertThat(client.read(Header.line())).isEqualTo("tick");
        Future<Boolean> stopping = meanwhile(() -> server.stop(ofSeconds(30)));
        assertThat(text(client.input())).endsWith("bye\n");
        client.close();
        assertThat(stopping.get()).isTrue();
    }

    @Test
    void aHandlerCanStopItsOwnServer() throws Exception {
        CompletableFuture<TcpServer> self = new CompletableFuture<>();
        TcpServer server = serve(c -> {
            self.get().stop(ofSeconds(30));
            c.write(Bytes.utf8("stopping"));
        });
        self.complete(server);
        try (Socket client = dial(server)) {
            assertThat(receiveAll(client)).isEqualTo("stopping");
        }
        server.join();
    }

    @Test
    void aHostIsLookedUpAndARefusalNamesIt() throws Exception {
        TcpServer server = serve(c -> c.write(Bytes.utf8("hello")));
        Endpoint byName = Endpoint.of("localhost", server.port());
        assertThat(text(Stream.using(() -> Tcp.connect(byName), Connection::input)))
                .isEqualTo("hello");
        server.stop(ofSeconds(30));
        assertThatExceptionOfType(ConnectException.class)
                .isThrownBy(() -> Tcp.connect(byName))
                .withMessageContaining("localhost:" + server.port());
    }

    @Test
    @EnabledOnOs(OS.LINUX) // which leaves clients unanswered when the queue is full
    void connectingTimesOutAndCanBeCancelled() throws Exception {
        ServerSocket deaf = own(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
        Endpoint endpoint = Endpoint.loopback(deaf.getLocalPort());
        own(Tcp.connect(endpoint));
        own(Tcp.connect(endpoint));

        assertThatExceptionOfType(SocketTimeoutException.class)
                .isThrownBy(() -> Tcp.connect(endpoint.withConnectTimeout(ofMillis(50))))
                .withMessageContaining("withConnectTimeout");
        assertThatThrownBy(() -> Stream.fromCallable(() -> Tcp.connect(endpoint))
                        .timeout(ofMillis(50))
                        .runDrain())
                .hasCauseInstanceOf(TimeoutException.class);
    }

    @Test
    void handlersAndTheirForksRunInTheContextWhereTheServerWasStarted() throws Exception {
        ScopedValue<String> tenant = ScopedValue.newInstance();
        own(StreamContext.carry(tenant));
        ThrowingConsumer<Connection> greet = c -> Stream.of(tenant.orElse("nobody"))
                .mapPar(2, name -> name + " and " + tenant.orElse("nobody"))
                .via(Text.encode())
                .run(c.output());
        TcpServer ada = ScopedValue.where(tenant, "Ada").call(() -> serve(greet));
        TcpServer plain = serve(greet);

        for (int round = 0; round < 2; round++) {
            assertThat(receiveAll(dial(ada))).isEqualTo("Ada and Ada");
            assertThat(receiveAll(dial(plain))).isEqualTo("nobody and nobody");
        }
    }

    @Test
    void aContextThatFailsResetsTheConnectionAndIsReported() throws Exception {
        RuntimeException broken = new IllegalStateException("no context");
        TcpServer server;
        try (var _ = StreamContext.carry(() -> _ -> {
            throw broken;
        })) {
            server = serve(c -> c.write(Bytes.utf8("hello")));
        }
        assertThatExceptionOfType(SocketException.class).isThrownBy(() -> receiveAll(dial(server)));
        assertThat(next(failures)).isSameAs(broken);
    }
}
