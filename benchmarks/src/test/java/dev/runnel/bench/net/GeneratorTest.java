package dev.runnel.bench.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.runnel.io.net.Tcp;
import dev.runnel.io.net.TcpServer;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class GeneratorTest {
    @ParameterizedTest
    @EnumSource
    @EnabledOnOs(value = OS.LINUX, architectures = "amd64") // Netty's native transport
    void everyServerGivesTheExpectedBytes(Server server) throws IOException {
        for (Traffic traffic : List.of(Traffic.echo(100_000, 4), Traffic.lines(64))) {
            if (server.offers(traffic.service())) {
                try (Server.Started started = server.start(traffic.service());
                        Generator generator = new Generator(started.port(), 3, traffic)) {
                    long messages = generator.run(Duration.ofMillis(20)).messages();
                    assertThat(generator.bytesReceived())
                            .isPositive()
                            .isEqualTo(generator.bytesSent())
                            .isEqualTo(messages * traffic.size());
                }
            }
        }
    }

    @Test
    void aWrongByteFailsTheRun() throws IOException {
        try (Server.Started echo = Server.RUNNEL_STREAMS.start(Service.ECHO);
                Generator generator = new Generator(echo.port(), 1, Traffic.lines(1))) {
            assertThatIOException().isThrownBy(generator::exchangeOnce).withMessageContaining("wrong byte");
        }
    }

    @Test
    void anEarlyEndFailsTheRun() throws IOException {
        try (TcpServer mute = Tcp.serve(0, connection -> connection.input().runHead());
                Generator generator = new Generator(mute.port(), 1, Traffic.ping())) {
            assertThatIOException().isThrownBy(generator::exchangeOnce).withMessageContaining("closed");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--rounds 0, --rounds needs a number",
        "--servers nobody, --servers matches no server",
        "bulk --port 80, --port goes only with ping",
        "ping bulk, unexpected argument: bulk"
    })
    void aBadArgumentIsNamed(String line, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> LoadOptions.parse(line.split(" ")))
                .withMessageStartingWith(message);
    }
}
