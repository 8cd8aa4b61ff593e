package dev.runnel.io.net;

import static dev.runnel.io.Eventually.holds;
import static dev.runnel.io.Eventually.next;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Command;
import dev.runnel.io.Header;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.File;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// However a read, a sink or a connection ends, what is whole arrives and what is half shows.
class EndingTest extends NetFixture {
    private static final Bytes REPLY = Bytes.of(noise(1_000_000));
    private static final Bytes HALF = Bytes.utf8("half");
    private static final Stream<Bytes> BROKEN = Stream.of(HALF).concat(Stream.fail(new IOException("disk")));

    @Test
    void aReadThatTimesOutOrFailsTakesNothing() throws Exception {
        TcpServer server = own(Style.STREAMS.echo(reactor, anyPort));
        Connection client = own(Tcp.connect(Endpoint.of(server.address()).withIdleTimeout(ofMillis(300))));
        client.write(Bytes.utf8("a\nHEL"));
        assertThat(client.read(Header.line())).isEqualTo("a");
        assertThatExceptionOfType(SocketTimeoutException.class).isThrownBy(() -> client.read(Header.line()));
        assertThatThrownBy(() -> Stream.fromCallable(() -> client.read(Header.line()))
                        .timeout(ofMillis(20))
                        .runDrain())
                .hasCauseInstanceOf(TimeoutException.class);
        client.write(Bytes.utf8("LO\n"));
        client.endOutput();
        assertThatThrownBy(() -> client.read(Header.bytes(7))).hasMessageContaining("6 of the 7");
        assertThat(client.read(Header.line())).isEqualTo("HELLO");
    }

    @Test
    void whatIsPutBackComesInPiecesAndTooMuchFailsLaterReads() throws Exception {
        Bytes little = REPLY.slice(0, 200_000);
        Connection first = connect(serve(c -> c.write(little)));
        assertThatThrownBy(() -> first.read(Header.bytes(2_000_000))).hasMessageContaining("ends after");
        List<Bytes> pieces = first.input().runCollect();
        assertThat(Bytes.concat(pieces)).isEqualTo(little);
        assertThat(pieces).allMatch(piece -> piece.size() <= 128 * 1024);

        Connection second = connect(serve(c -> c.write(REPLY)));
        assertThatThrownBy(() -> second.read(Header.bytes(2_000_000))).hasMessageContaining("ends after");
        assertThatThrownBy(() -> second.read(Header.bytes(1))).hasMessageContaining("part of the input is lost");
        assertThatThrownBy(second.input()::runDrain).hasMessageContaining("part of the input is lost");
    }

    static List<ThrowingConsumer<Connection>> completeReplies() {
        return List.of(
                c -> Stream.of(REPLY).run(c.output()),
                c -> {
                    c.write(REPLY);
                    c.input().interruptAfter(ofMillis(5)).runDrain();
                },
                c -> {
                    Stream.of(REPLY).run(c.output());
                    throw new IOException("afterwards");
                },
                c -> {
                    Stream.of(REPLY).run(c.output());
                    c.abort();
                });
    }

    @ParameterizedTest
    @MethodSource("completeReplies")
    void aCompleteReplySurvivesALateByte(ThrowingConsumer<Connection> handler) throws Exception {
        Socket client = dial(own(Tcp.serve(anyPort.onFailure((_, _) -> {}), c -> {
            try {
                handler.accept(c);
            } finally {
                events.add("handled");
            }
        })));
        next(events);
        assertReplySurvivesALateByte(client, 50);
    }

    @Test
    void aProtocolsCompleteReplySurvivesItsFailure() throws Exception {
        Socket client = dial(own(Tcp.listen(reactor, anyPort, () -> (peer, _) -> {
            peer.write(REPLY);
            peer.endOutput();
            events.add("unsent " + peer.unsentBytes());
            throw new IOException("afterwards");
        })));
        send(client, "go");
        assertThat(next(events)).isEqualTo("unsent 0");
        assertReplySurvivesALateByte(client, 50);
        client.close();
        assertThat(next(failures)).hasMessage("afterwards");
    }

    @Test
    void aSlowClientGetsItsReplyAlsoFromAServerThatIsStopping() throws Exception {
        TcpServer server = serve(c -> {
            c.write(REPLY);
            events.add("handled");
        });
        Socket client = dial(server);
        next(events);
        Future<Boolean> stopping = meanwhile(() -> server.stop(ofSeconds(30)));
        assertReplySurvivesALateByte(client, 2200);
        client.close();
        assertThat(stopping.get()).isTrue();
    }

    @Test
    void closingDoesNotWaitForTheOtherSide() throws Exception {
        CountDownLatch closed = new CountDownLatch(1);
        Connection client = connect(serve(c -> {
            closed.await();
            c.write(Bytes.utf8("late"));
            Thread.sleep(50);
            events.add("got " + c.input().run(Sink.sum(Bytes::size)));
        }));
        client.write(REPLY);
        client.close();
        closed.countDown();
        assertThat(next(events)).isEqualTo("got 1000000");
    }

    @Test
    void anUploadSurvivesTheExitOfItsClient() throws Exception {
        CountDownLatch closed = new CountDownLatch(1);
        TcpServer server = serve(c -> {
            closed.await();
            Thread.sleep(200);
            c.write(Bytes.utf8("late"));
            events.add("got " + c.input().run(Sink.sum(Bytes::size)));
        });
        String classes =
                System.getProperty("java.class.path") + File.pathSeparator + System.getProperty("jdk.module.path", "");
        Command.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classes,
                        Uploader.class.getName(),
                        Integer.toString(server.port()))
                .stdout()
                .runForEach(_ -> closed.countDown());
        assertThat(next(events)).isEqualTo("got 500000");
    }

    static final class Uploader {
        public static void main(String[] args) throws IOException {
            try (Connection client = Tcp.connect(Endpoint.loopback(Integer.parseInt(args[0])))) {
                client.write(Bytes.of(new byte[500_000]));
            }
            IO.println("closed");
        }
    }

    static List<ThrowingConsumer<Endpoint>> halfRequests() {
        return List.of(
                server -> {
                    try (Connection client = Tcp.connect(server)) {
                        client.write(HALF);
                        client.abort();
                    }
                },
                server -> assertThatThrownBy(() -> Tcp.connection(server).runForEach(client -> {
                            client.write(HALF);
                            throw new IOException("disk");
                        }))
                        .hasRootCauseMessage("disk"),
                server -> assertThatThrownBy(() -> Tcp.connection(server)
                                .flatMap(client -> BROKEN.tap(client::write))
                                .runDrain())
                        .hasRootCauseMessage("disk"),
                server -> Tcp.connection(server)
                        .tap(client -> client.write(HALF))
                        .flatMap(_ -> Stream.of(1).concat(Stream.never()))
                        .interruptWhen(Stream.tick(ofMillis(300)).drop(1))
                        .runDrain(),
                server -> failBesideAnotherSink(server, Connection::outputKeptOpen),
                server -> failBesideAnotherSink(server, Connection::output));
    }

    @ParameterizedTest
    @MethodSource("halfRequests")
    void halfARequestEndsInAReset(ThrowingConsumer<Endpoint> client) throws Exception {
        client.accept(Endpoint.of(serve(c -> events.add(text(c.input()))).address()));
        assertThat(next(failures)).isInstanceOf(SocketException.class);
        assertThat(events).isEmpty();
    }

    @Test
    void aScopedConnectionThatSucceedsEndsCleanly() throws Exception {
        Tcp.connection(Endpoint.of(serve(c -> events.add(text(c.input()))).address()))
                .runForEach(client -> client.write(Bytes.utf8("whole")));
        assertThat(next(events)).isEqualTo("whole");
    }

    @Test
    void onAUnixDomainSocketOnlyTheFramingShowsAFailure(@TempDir Path folder) throws Exception {
        Endpoint endpoint = reporting(Endpoint.unix(folder.resolve("s")));
        try (TcpServer _ = Tcp.serve(endpoint, c -> BROKEN.run(c.output()));
                Connection client = Tcp.connect(endpoint)) {
            assertThatThrownBy(() -> client.read(Header.bytes(8))).hasMessageContaining("4 of the 8");
            assertThat(text(client.input())).isEqualTo("half");
            assertThat(next(failures)).hasMessage("disk");
        }
    }

    @Test
    void aResetFreesTheSlotOfAHandlerWhoseSinkWaits() throws Exception {
        TcpServer server = own(Tcp.serve(
                anyPort.withMaxConnections(1).withoutIdleTimeout(),
                c -> Stream.of(HALF).concat(Stream.never()).run(c.output())));
        Socket first = dial(server);
        assertThat(receive(first, 4)).isEqualTo("half");
        reset(first);
        assertThat(receive(dial(server), 4)).isEqualTo("half");
        assertThat(next(failures)).hasMessageContaining("reset");
    }

    static List<ThrowingConsumer<Connection>> waitingSinks() {
        return List.of(
                c -> Stream.<Bytes>never().run(c.output()),
                c -> Stream.<Bytes>never().fork(c.output()).join(),
                c -> c.input().flatMap(_ -> Stream.<Bytes>never()).run(c.output()));
    }

    @ParameterizedTest
    @MethodSource("waitingSinks")
    void theIdleTimeoutEndsAHandlerWhoseSinkWaits(ThrowingConsumer<Connection> handler) throws Exception {
        TcpServer server = own(Tcp.serve(anyPort.withIdleTimeout(ofMillis(100)), handler));
        try (Socket client = dial(server)) {
            send(client, "subscribe");
        }
        assertThat(next(failures)).hasMessageContaining("withIdleTimeout");
        holds(() -> server.connections() == 0);
    }

    @Test
    void theIdleTimeoutSparesAHandlerThatIsWorking() throws Exception {
        Socket client = dial(own(Tcp.serve(
                anyPort.withIdleTimeout(ofMillis(300)),
                c -> c.input().take(1).tap(_ -> Thread.sleep(700)).run(c.output()))));
        Thread.sleep(20);
        send(client, "slow");
        assertThat(receiveAll(client)).isEqualTo("slow");
    }

    @Test
    void aPausedPeerIsClosedIfItHasResetAndOtherwiseLosesNothing() throws Exception {
        BlockingQueue<Peer> paused = new LinkedBlockingQueue<>();
        TcpServer server = own(Tcp.listen(reactor, anyPort.withIdleTimeout(ofMillis(300)), () -> (peer, data) -> {
            peer.write(data);
            peer.pause();
            paused.add(peer);
        }));
        Socket alive = dial(server);
        assertEchoes(alive);
        send(alive, "kept");
        Socket dead = dial(server);
        assertEchoes(dead);
        send(dead, "unread");
        reset(dead);

        assertThat(next(failures)).hasMessageContaining("reset");
        holds(() -> server.connections() == 1);
        next(paused).resume();
        assertThat(receive(alive, 4)).isEqualTo("kept");
    }

    private static void failBesideAnotherSink(Endpoint server, Function<Connection, Sink<Bytes, Long>> sink)
            throws IOException {
        try (Connection client = Tcp.connect(server)) {
            Stream.<Bytes>suspend(() -> {
                        assertThatThrownBy(() -> BROKEN.run(client.outputKeptOpen()))
                                .hasRootCauseMessage("disk");
                        return Stream.of(HALF);
                    })
                    .fork(sink.apply(client))
                    .toFuture()
                    .exceptionally(_ -> 0L)
                    .join();
        }
    }

    private static void assertReplySurvivesALateByte(Socket client, long millis) throws Exception {
        Thread.sleep(millis);
        send(client, "x");
        Thread.sleep(50);
        assertThat(Bytes.of(client.getInputStream().readAllBytes())).isEqualTo(REPLY);
    }
}
