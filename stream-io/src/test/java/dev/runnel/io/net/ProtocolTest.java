package dev.runnel.io.net;

import static dev.runnel.io.Eventually.holds;
import static dev.runnel.io.Eventually.next;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.runnel.io.Bytes;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;

class ProtocolTest extends NetFixture {
    private final BlockingQueue<Peer> peers = new LinkedBlockingQueue<>();

    @Test
    void eachDirectionEndsByItself() throws Exception {
        TcpServer server = own(Tcp.listen(reactor, anyPort, Logging::new));
        Socket first = dial(server);
        Peer peer = next(peers);
        peer.endOutput();
        assertThat(receiveAll(first)).isEmpty();
        assertThat(peer.write(Bytes.utf8("late"))).isFalse();
        send(first, "still heard");
        assertThat(next(events)).isEqualTo("still heard");

        Socket second = dial(server);
        second.shutdownOutput();
        assertThat(next(events)).isEqualTo("ended");
        peer = next(peers);
        peer.write(Bytes.utf8("still speaking"));
        peer.close();
        assertThat(receiveAll(second)).isEqualTo("still speaking");
        assertThat(next(events)).isEqualTo("closed: null");
    }

    @Test
    void closingSendsEverythingAlthoughInputIsUnread() throws Exception {
        Bytes reply = Bytes.of(noise(8_000_000));
        Socket client = dial(own(Tcp.listen(reactor, anyPort, () -> (peer, _) -> {
            peer.write(reply);
            peer.close();
        })));
        client.getOutputStream().write(noise(8_000_000));
        assertThat(Bytes.of(client.getInputStream().readAllBytes())).isEqualTo(reply);
    }

    @Test
    void drainedPacesAnEndlessWriter() throws Exception {
        Bytes block = Bytes.of(new byte[1000]);
        Socket client = dial(own(Tcp.listen(reactor, anyPort.withMaxUnsentBytes(0), () -> new Logging() {
            @Override
            public void connected(Peer peer) {
                drained(peer);
            }

            @Override
            public void drained(Peer peer) {
                for (int blocks = 0; peer.unsentBytes() == 0 && peer.write(block); blocks++) {
                    assertThat(blocks).isLessThan(1_000_000);
                }
            }
        })));
        Thread.sleep(100);
        client.getInputStream().skipNBytes(20_000_000);
    }

    @Test
    void oneBufferGoesToManyPeersAndOnlyTheOneThatFallsBehindFails() throws Exception {
        List<Peer> all = new ArrayList<>();
        TcpServer server = own(Tcp.listen(reactor, anyPort.withMaxUnsentBytes(100_000), () -> new Protocol() {
            @Override
            public void connected(Peer peer) {
                all.add(peer);
            }

            @Override
            public void received(Peer peer, ByteBuffer data) {
                all.forEach(each -> each.write(data));
            }
        }));
        dial(server);
        Socket speaker = dial(server);
        byte[] block = noise(30_000);
        while (failures.isEmpty()) {
            speaker.getOutputStream().write(block);
            assertThat(speaker.getInputStream().readNBytes(block.length)).isEqualTo(block);
        }
        assertThat(next(failures)).hasMessageContaining("withMaxUnsentBytes");
        assertEchoes(speaker);
    }

    @Test
    void aPausedPeerIsNotRead() throws Exception {
        Socket client = dial(own(Tcp.listen(reactor, anyPort, () -> new Logging() {
            @Override
            public void connected(Peer peer) {
                peer.pause();
                super.connected(peer);
            }
        })));
        send(client, "held");
        Peer peer = next(peers);
        reactor.schedule(Duration.ofMillis(30), () -> events.add("later"));
        assertThat(next(events)).isEqualTo("later");
        peer.resume();
        assertThat(next(events)).isEqualTo("held");
    }

    @Test
    void aProtocolCanSayGoodbyeWhenTheServerStops() throws Exception {
        TcpServer server = own(Tcp.listen(reactor, anyPort, () -> new Logging() {
            @Override
            public void serverStopping(Peer peer) {
                peer.write(Bytes.utf8("bye"));
                peer.close();
            }
        }));
        Socket client = dial(server);
        next(peers);
        Future<Boolean> stopping = meanwhile(() -> server.stop(Duration.ofSeconds(30)));
        assertThat(receiveAll(client)).isEqualTo("bye");
        client.close();
        assertThat(stopping.get()).isTrue();
    }

    @Test
    void closingTheReactorClosesTheServerAndResetsItsClients() throws Exception {
        TcpServer server = Tcp.listen(reactor, anyPort, Logging::new);
        Socket client = dial(server);
        next(peers);
        reactor.close();
        server.join();

        assertThat(events).containsExactly("closed: null");
        assertThatExceptionOfType(SocketException.class).isThrownBy(() -> receiveAll(client));
    }

    @Test
    void aFactoryThatThrowsCostsOneConnection() throws Exception {
        TcpServer server = own(Tcp.listen(reactor, anyPort.withMaxConnections(1), () -> {
            if (events.isEmpty()) {
                events.add("failed once");
                throw new IOException("no protocol");
            }
            return Peer::write;
        }));
        dial(server);
        assertThat(next(failures)).hasMessage("no protocol");
        assertEchoes(dial(server));
        holds(() -> server.connections() == 1);
    }

    private class Logging implements Protocol {
        @Override
        public void connected(Peer peer) {
            peers.add(peer);
        }

        @Override
        public void received(Peer peer, ByteBuffer data) {
            events.add(StandardCharsets.UTF_8.decode(data).toString());
        }

        @Override
        public void inputEnded(Peer peer) {
            events.add("ended");
        }

        @Override
        public void closed(Peer peer, Throwable failure) {
            events.add("closed: " + failure);
        }
    }
}
