package dev.runnel.io.net;

import static dev.runnel.io.Eventually.holds;
import static dev.runnel.io.Eventually.next;
import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.runnel.Stream;
import dev.runnel.io.Bytes;
import dev.runnel.io.Header;
import dev.runnel.io.Text;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Every grace here is longer than a test may take, so a stop that waits for its deadline fails.
class StoppingTest extends NetFixture {
    private static final Duration GRACE = Duration.ofMinutes(10);

    static List<Function<Connection, Stream<String>>> recipes() {
        return List.of(
                c -> c.inputUntilStop(Text.lines()),
                c -> c.input().via(Text.lines()).interruptWhen(c.serverStopping()));
    }

    @ParameterizedTest
    @MethodSource("recipes")
    void idleClientsGetACleanEndAndHalfARequestIsDropped(Function<Connection, Stream<String>> requests)
            throws Exception {
        TcpServer server = serve(c -> requests.apply(c).via(Text.unlines()).run(c.output()));
        Socket silent = dial(server);
        Socket client = dial(server);
        send(client, "whole\nhal");
        assertThat(receive(client, 6)).isEqualTo("whole\n");

        assertThat(server.stop(GRACE)).isTrue();
        assertThat(receiveAll(client)).isEmpty();
        assertThat(receiveAll(silent)).isEmpty();
    }

    @Test
    void requestsThatHaveBeenTakenAreStillAnswered() throws Exception {
        TcpServer server = serve(c -> c.inputUntilStop(Text.lines())
                .tap(events::add)
                .tap(_ -> c.serverStopping().runDrain())
                .via(Text.unlines())
                .run(c.output()));
        Socket client = dial(server);
        send(client, "a\nb\nc");
        next(events);
        assertThat(server.stop(GRACE)).isTrue();
        assertThat(receiveAll(client)).isEqualTo("a\nb\n");
    }

    @Test
    void lingeringAtTheDeadlineIsNotBeingCutShort() throws Exception {
        Bytes reply = Bytes.of(noise(500_000));
        for (TcpServer server :
                List.of(serve(c -> c.write(reply)), own(Tcp.listen(reactor, anyPort, () -> (peer, _) -> {
                    peer.write(reply);
                    peer.close();
                })))) {
            Socket client = dial(server);
            send(client, "go");
            assertThat(client.getInputStream().readAllBytes()).hasSize(reply.size());
            assertThat(server.stop(ofMillis(20))).isTrue();
        }
    }

    static List<ThrowingConsumer<TcpServer>> fromForks() {
        return List.of(
                server ->
                        Stream.of(1).tap(_ -> server.stop(GRACE)).timeout(GRACE).runDrain(),
                server -> Stream.of(1).ensuring(server::close).buffer(1).runDrain(),
                server -> Stream.of(1)
                        .mapPar(2, _ -> server.stop(GRACE))
                        .buffer(1)
                        .runDrain());
    }

    @ParameterizedTest
    @MethodSource("fromForks")
    void aForkOfAHandlerCanStopTheServerButNotJoinIt(ThrowingConsumer<TcpServer> stop) throws Exception {
        CompletableFuture<TcpServer> self = new CompletableFuture<>();
        TcpServer server = serve(_ -> {
            assertThatIllegalStateException().isThrownBy(self.get()::join);
            stop.accept(self.get());
        });
        self.complete(server);
        dial(server);
        server.join();
        assertThat(server.connections()).isZero();
    }

    @Test
    void aThreadOfTheHandlersOwnWaitsForTheStop() throws Exception {
        CompletableFuture<TcpServer> self = new CompletableFuture<>();
        TcpServer server = serve(c -> {
            meanwhile(() -> events.add("in time: " + self.get().stop(GRACE)));
            c.serverStopping().runDrain();
        });
        self.complete(server);
        dial(server);
        assertThat(next(events)).isEqualTo("in time: true");
    }

    @Test
    void aHandlerThatSwallowsTheInterruptIsStillCancelled() throws Exception {
        TcpServer server = serve(_ -> {
            events.add("started");
            try {
                Thread.sleep(GRACE);
            } catch (InterruptedException _) {
                events.add("swallowed");
            }
            Stream.of("went on").runForEach(events::add);
        });
        dial(server);
        next(events);
        server.close();
        assertThat(events).containsExactly("swallowed");
    }

    @Test
    void aCancelledHandlerCannotRecoverAndWhatItsReleasesThrowIsReported() throws Exception {
        IOException stuck = new IOException("stuck");
        TcpServer server = serve(c -> c.input()
                .tap(_ -> events.add("reading"))
                .catchAll(_ -> Stream.<Bytes>empty().ensuring(() -> events.add("recovered")))
                .ensuring(() -> {
                    throw stuck;
                })
                .runDrain());
        send(dial(server), "go");
        next(events);
        server.close();
        assertThat(events).isEmpty();
        assertThat(next(failures)).isSameAs(stuck);
    }

    @Test
    void busyHandlersOnEveryCarrierDoNotKeepNewClientsOut() throws Exception {
        TcpServer server = serve(c -> {
            if (c.read(Header.line()).equals("spin")) {
                events.add("spinning");
                Stream.repeatValue(1).runDrain();
            }
            c.write(Bytes.utf8("served"));
        });
        int carriers = Runtime.getRuntime().availableProcessors();
        for (int index = 0; index < carriers; index++) {
            send(dial(server), "spin\n");
            next(events);
        }
        List<Socket> clients = new ArrayList<>();
        while (clients.size() < 400) {
            clients.add(dial(server));
            send(clients.getLast(), "hello\n");
        }
        for (Socket client : clients) {
            assertThat(receiveAll(client)).isEqualTo("served");
        }
    }

    @Test
    void aCloseEndsConnectionsWhoseHandlersHaveYetToStart() throws Exception {
        TcpServer server = serve(_ -> events.add("called"));
        AtomicBoolean holding = new AtomicBoolean(true);
        AutoCloseable release = own(() -> holding.set(false));
        CountDownLatch held = new CountDownLatch(Runtime.getRuntime().availableProcessors());
        for (long left = held.getCount(); left > 0; left--) {
            Thread.startVirtualThread(() -> {
                held.countDown();
                while (holding.get()) {
                    Thread.onSpinWait();
                }
            });
        }
        held.await();
        List<Socket> clients = new ArrayList<>();
        while (clients.size() < 400) {
            clients.add(dial(server));
        }
        holds(() -> server.connections() == clients.size());
        Thread closing = Thread.ofPlatform().start(server::close);
        for (Socket client : clients) {
            assertThatExceptionOfType(SocketException.class).isThrownBy(() -> receiveAll(client));
        }
        release.close();
        closing.join();

        assertThat(server.connections()).isZero();
        assertThat(events).isEmpty();
    }
}
