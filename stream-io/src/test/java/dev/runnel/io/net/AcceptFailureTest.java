package dev.runnel.io.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/// A server in a JVM of its own, which really runs out of descriptors.
@EnabledOnOs(OS.LINUX)
class AcceptFailureTest {
    @Test
    @Timeout(60)
    void theServerBacksOffKeepsItsConnectionsAndServesTheNext() throws Exception {
        String classPath = String.join(
                File.pathSeparator,
                Stream.<Class<?>>of(Child.class, Tcp.class, Stream.class, Chunk.class)
                        .map(type -> Path.of(type.getProtectionDomain()
                                        .getCodeSource()
                                        .getLocation()
                                        .toURI())
                                .toString())
                        .runCollect());
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process child = new ProcessBuilder(
                        "sh",
                        "-c",
                        "ulimit -n 100; exec timeout 40 \"$@\"",
                        "sh",
                        java,
                        "-cp",
                        classPath,
                        Child.class.getName())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(child.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactly("backed off: true", "old: a", "new: b");
        assertThat(child.waitFor()).isZero();
    }

    static final class Child {
        public static void main(String[] args) throws Exception {
            BlockingQueue<Long> failedAt = new LinkedBlockingQueue<>();
            Endpoint endpoint = Endpoint.loopback(0).onFailure((_, _) -> failedAt.add(System.nanoTime()));
            try (TcpServer server = Style.STREAMS.echo(null, endpoint);
                    SocketChannel bad = SocketChannel.open(server.address());
                    SocketChannel old = SocketChannel.open(server.address());
                    SocketChannel next = SocketChannel.open()) {
                // Classes come from folders here, so each that is needed later has to be loaded now.
                bad.write(ByteBuffer.wrap(new byte[] {'!'}));
                failedAt.take();
                for (int round = 0; round < 10; round++) {
                    echo(old, 'x');
                    Thread.sleep(10);
                }

                List<FileInputStream> hoard = hoard();
                next.connect(server.address());
                long first = failedAt.take();
                failedAt.take();
                System.out.println("backed off: " + (failedAt.take() - first >= 25_000_000));
                System.out.println("old: " + echo(old, 'a'));
                for (FileInputStream file : hoard) {
                    file.close();
                }
                System.out.println("new: " + echo(next, 'b'));
            }
        }

        private static List<FileInputStream> hoard() {
            List<FileInputStream> hoard = new ArrayList<>();
            try {
                while (true) {
                    hoard.add(new FileInputStream("/dev/null"));
                }
            } catch (IOException _) {
                return hoard;
            }
        }

        private static char echo(SocketChannel channel, char character) throws IOException {
            channel.write(ByteBuffer.wrap(new byte[] {(byte) character}));
            ByteBuffer reply = ByteBuffer.allocate(1);
            channel.read(reply);
            return (char) reply.get(0);
        }
    }
}
