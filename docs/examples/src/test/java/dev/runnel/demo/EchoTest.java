package dev.runnel.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.runnel.runtime.StreamInterruptedException;
import java.io.PrintStream;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class EchoTest {
    @ParameterizedTest
    @ValueSource(strings = {"echo", "echo --reactor --port 0"})
    void echoesUntilItIsInterrupted(String line) throws Exception {
        CompletableFuture<String> printed = new CompletableFuture<>();
        PrintStream out = new PrintStream(PrintStream.nullOutputStream()) {
            @Override
            public void println(String text) {
                printed.complete(text);
            }
        };
        FutureTask<Integer> demo = new FutureTask<>(() -> Demo.run(List.of(line.split(" ")), out, out));
        Thread thread = Thread.ofPlatform().start(demo);
        assertThat(printed.get()).matches("listening on [0-9]+");
        int port = Integer.parseInt(printed.get().substring("listening on ".length()));
        try (Socket client = new Socket(InetAddress.getLoopbackAddress(), port)) {
            client.getOutputStream().write("ping\n".getBytes(UTF_8));
            client.shutdownOutput();
            assertThat(client.getInputStream()).hasContent("ping\n");
        } finally {
            thread.interrupt();
        }

        assertThatExceptionOfType(ExecutionException.class)
                .isThrownBy(demo::get)
                .withCauseInstanceOf(StreamInterruptedException.class);
        assertThatExceptionOfType(ConnectException.class)
                .isThrownBy(() -> new Socket(InetAddress.getLoopbackAddress(), port).close());
    }

    @ParameterizedTest
    @CsvSource({"--port, --port needs a number", "--port 65536, port must be", "7, unexpected argument: 7"})
    void aBadArgumentIsNamed(String line, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Echo.run(List.of(line.split(" ")), System.out))
                .withMessageStartingWith(message);
    }
}
