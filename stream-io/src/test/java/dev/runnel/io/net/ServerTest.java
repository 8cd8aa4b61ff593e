package dev.runnel.io.net;

import static dev.runnel.io.Eventually.holds;
import static dev.runnel.io.Eventually.next;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import java.io.IOException;
import java.net.BindException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/// What holds for a server of either style.
class ServerTest extends NetFixture {
    @ParameterizedTest
    @EnumSource
    void listensOnLoopbackAndServesManyAtOnce(Style style) throws Exception {
        TcpServer server = own(style.echo(reactor, anyPort));
        List<Socket> clients = new ArrayList<>();
        for (int index = 0; index < 200; index++) {
            clients.add(dial(server));
            send(clients.getLast(), "client " + index);
        }
        holds(() -> server.connections() == 200);
        for (int index = 0; index < 200; index++) {
            clients.get(index).shutdownOutput();
            assertThat(receiveAll(clients.get(index))).isEqualTo("client " + index);
        }

        holds(() -> server.connections() == 0);
        assertThat(((InetSocketAddress) server.address()).getAddress().isLoopbackAddress())
                .isTrue();
        assertThat(server.port()).isEqualTo(clients.getFirst().getPort());
    }

    @ParameterizedTest
    @EnumSource
    void partialWritesAreSentLaterAndBeforeTheEnd(Style style) throws Exception {
        Socket client = dial(own(style.echo(reactor, anyPort)));
        byte[] content = noise(16_000_000);
        Future<?> sending = meanwhileDo(() -> {
            client.getOutputStream().write(content);
            client.shutdownOutput();
        });
        Thread.sleep(100); // so that every buffer is full

        assertThat(Bytes.of(client.getInputStream().readAllBytes())).isEqualTo(Bytes.of(content));
        sending.get();
    }

    @ParameterizedTest
    @EnumSource
    void aClientThatNeverReadsIsNotReadAndThenTimesOut(Style style) throws Exception {
        TcpServer server = own(style.echo(reactor, anyPort.withWriteTimeout(ofMillis(300))));
        Socket deaf = dial(server);
        AtomicLong sent = new AtomicLong();
        Future<?> flooding = meanwhileDo(() -> {
            for (byte[] block = new byte[65_536]; ; sent.addAndGet(block.length)) {
                deaf.getOutputStream().write(block);
            }
        });
        assertEchoes(dial(server));

        assertThat(next(failures)).isInstanceOf(SocketTimeoutException.class).hasMessageContaining("withWriteTimeout");
        assertThat(flooding).failsWithin(ofSeconds(15)).withThrowableThat().withCauseInstanceOf(SocketException.class);
        assertThat(sent.get()).as("only the system's buffers filled").isLessThan(64_000_000);
    }

    @ParameterizedTest
    @EnumSource
    void silenceTimesOutAndTrafficDoesNot(Style style) throws Exception {
        Socket client = dial(own(style.echo(reactor, anyPort.withIdleTimeout(ofMillis(500)))));
        for (long start = System.nanoTime(); System.nanoTime() - start < 700e6; Thread.sleep(10)) {
            assertEchoes(client);
        }
        assertThat(next(failures)).isInstanceOf(SocketTimeoutException.class).hasMessageContaining("idle for 500 ms");
        assertThatExceptionOfType(SocketException.class).isThrownBy(() -> receiveAll(client));
    }

    @ParameterizedTest
    @EnumSource
    void aFailureResetsOnlyItsConnectionAndIsReportedWithItsAddress(Style style) throws Exception {
        Endpoint endpoint = anyPort.onFailure((client, failure) -> events.add(client + " " + failure));
        TcpServer server = own(style.echo(reactor, endpoint));
        Socket sound = dial(server);
        Socket bad = dial(server);
        send(bad, "!");
        assertThat(next(events)).isEqualTo(bad.getLocalSocketAddress() + " java.io.IOException: bad request");
        assertThatExceptionOfType(SocketException.class).isThrownBy(() -> receiveAll(bad));
        Socket rude = dial(server);
        assertEchoes(rude);
        reset(rude);

        assertThat(next(events)).contains("reset");
        assertEchoes(sound);
        holds(() -> server.connections() == 1);
    }

    @ParameterizedTest
    @EnumSource
    void pastTheLimitClientsWaitTheirTurn(Style style) throws Exception {
        TcpServer server = own(style.echo(reactor, anyPort.withMaxConnections(1)));
        Socket first = dial(server);
        assertEchoes(first);
        Socket second = dial(server);
        send(second, "next");
        assertEchoes(first);
        Thread.sleep(50);
        assertThat(second.getInputStream().available()).isZero();
        assertThat(server.connections()).isOne();
        first.close();

        assertThat(receive(second, 4)).isEqualTo("next");
    }

    @ParameterizedTest
    @EnumSource
    void stoppingRefusesNewClientsAndLetsOldOnesFinish(Style style) throws Exception {
        TcpServer server = own(style.echo(reactor, anyPort));
        Socket client = dial(server);
        assertEchoes(client);
        Future<Boolean> stopping = meanwhile(() -> server.stop(ofSeconds(30)));
        holds(() -> refuses(server));
        assertEchoes(client);
        assertThat(stopping).isNotDone();
        client.shutdownOutput();

        assertThat(receiveAll(client)).isEmpty();
        assertThat(stopping.get()).isTrue();
        server.join();
    }

    @ParameterizedTest
    @EnumSource
    void atTheDeadlineConnectionsAreResetAndThePortIsFree(Style style) throws Exception {
        TcpServer server = own(style.echo(reactor, anyPort));
        Socket client = dial(server);
        assertEchoes(client);

        assertThat(server.stop(ofMillis(20))).isFalse();
        assertThat(server.connections()).isZero();
        assertEchoes(dial(own(style.echo(reactor, reporting(Endpoint.loopback(server.port()))))));
        assertThatExceptionOfType(SocketException.class).isThrownBy(() -> receiveAll(client));
    }

    @ParameterizedTest
    @EnumSource
    void aTakenPortIsNamed(Style style) throws Exception {
        int port = own(style.echo(reactor, anyPort)).port();
        assertThatExceptionOfType(BindException.class)
                .isThrownBy(() -> style.echo(reactor, Endpoint.loopback(port)))
                .withMessageContaining(":" + port);
    }

    @ParameterizedTest
    @EnumSource
    void unixDomainSocketsWorkTheSameWay(Style style, @TempDir Path folder) throws Exception {
        Endpoint endpoint = reporting(Endpoint.unix(folder.resolve("s")));
        Bytes content = Bytes.of(noise(2_000_000));
        try (TcpServer server = style.echo(reactor, endpoint);
                Connection client = Tcp.connect(endpoint)) {
            Future<?> sending = meanwhile(() -> Stream.of(content).run(client.output()));
            assertThat(Bytes.concat(client.input().runCollect())).isEqualTo(content);
            sending.get();
            assertThatIllegalStateException().isThrownBy(server::port);
            assertThatExceptionOfType(BindException.class)
                    .isThrownBy(() -> style.echo(reactor, endpoint))
                    .withMessageContaining("delete it");
            assertThat(Files.exists(folder.resolve("s"))).isTrue();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void badArgumentsAreNamed() {
        var refused = assertThatIllegalArgumentException();
        refused.isThrownBy(() -> Endpoint.loopback(65_536)).withMessageStartingWith("port must");
        refused.isThrownBy(() -> Endpoint.of(" ", 1)).withMessageStartingWith("host must");
        refused.isThrownBy(() -> Endpoint.unix(Path.of(""))).withMessageStartingWith("path must");
        refused.isThrownBy(() -> anyPort.withIdleTimeout(Duration.ZERO)).withMessageStartingWith("timeout must");
        refused.isThrownBy(() -> anyPort.withLinger(ofMillis(-1))).withMessageStartingWith("linger must");
        refused.isThrownBy(() -> anyPort.withMaxConnections(0)).withMessageStartingWith("maxConnections must");
    }

    private static boolean refuses(TcpServer server) {
        try (Socket probe = new Socket()) {
            probe.connect(server.address());
            return false;
        } catch (IOException e) {
            return e instanceof ConnectException;
        }
    }
}
