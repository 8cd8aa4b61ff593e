package dev.runnel.io;

import static dev.runnel.io.Splits.hex;
import static dev.runnel.io.Splits.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Running;
import dev.runnel.runtime.StreamInterruptedException;
import dev.runnel.testkit.LawChecker;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(NoLeaks.class)
@Timeout(value = 30, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class IoStreamsTest {
    private static final Bytes CONTENT = Splits.noise(200_000, 1);
    private static final IOException FAILURE = new IOException("cut");
    private static final Stream<Bytes> BROKEN = Stream.of(hex("ff")).concat(Stream.fail(FAILURE));

    private final AtomicInteger closes = new AtomicInteger();

    private final ByteArrayOutputStream output = new ByteArrayOutputStream() {
        @Override
        public void close() {
            closes.incrementAndGet();
        }
    };

    private InputStream input() {
        return IoStreams.toInputStream(Stream.fromIterable(Splits.random(CONTENT, new Random(1)))
                .concat(Stream.of(Bytes.empty()))
                .ensuring(closes::incrementAndGet));
    }

    @Test
    void whatARunOpensItCloses() {
        IoStreams.read(this::input).take(1).runDrain();
        assertThat(closes).hasValue(1);
        assertThat(IoStreams.read(this::input).run(IoStreams.write(() -> output)))
                .isEqualTo(CONTENT.size());
        assertThat(closes).hasValue(3);
        assertThat(Bytes.of(output.toByteArray())).isEqualTo(CONTENT);
    }

    /// A `Scanner` takes a failed read for the end.
    private Pipeline<Bytes, String> words() {
        return IoStreams.parse((in, out) -> {
            try (Scanner scanner = new Scanner(in, StandardCharsets.UTF_8)) {
                scanner.forEachRemaining(out::write);
            } finally {
                closes.incrementAndGet();
            }
        });
    }

    @Test
    void aParserReadsAcrossPiecesAndOnDemand() {
        List<Bytes> pieces = List.of(Bytes.utf8("one t"), Bytes.empty(), Bytes.utf8("wo "), Bytes.utf8("three"));
        AtomicInteger read = new AtomicInteger();
        Stream<String> words =
                Stream.fromIterable(pieces).tap(_ -> read.incrementAndGet()).via(words());

        assertThat(words.runHead()).hasValue("one");
        assertThat(read).hasValue(1);
        assertThat(closes).hasValue(1);
        assertThat(words.runCollect()).containsExactly("one", "two", "three");
        assertThat(Stream.range(0, 9).zipWith(words, (_, word) -> word).runCollect())
                .containsExactly("one", "two", "three");
        LawChecker.<Bytes>ofOperator(bytes -> bytes.via(words())).check(pieces);
    }

    @Test
    void aParserCannotTakeAFailureForTheEnd() {
        List<String> seen = new ArrayList<>();
        Stream<String> words =
                Stream.of(Bytes.utf8("one tw")).concat(Stream.fail(FAILURE)).via(words());

        assertThatThrownBy(() -> words.throwing(IOException.class).runForEach(seen::add))
                .isSameAs(FAILURE)
                .hasNoSuppressedExceptions();
        assertThat(seen).containsExactly("one");
        assertThat(closes).hasValue(1);
        assertThat(words.catchAll(e -> Stream.of(e.getMessage())).runCollect()).containsExactly("one", "cut");
    }

    @Test
    void aParserThatWaitsCanBeCancelled() throws Exception {
        List<String> seen = new ArrayList<>();
        CountDownLatch waiting = new CountDownLatch(1);
        Stream<Bytes> silent =
                Stream.of(Bytes.utf8("one tw")).concat(Stream.<Bytes>never().onStart(waiting::countDown));

        try (var _ = silent.via(words()).fork(Sink.forEach(seen::add))) {
            waiting.await();
        }
        assertThat(seen).containsExactly("one");
        assertThat(closes).hasValue(1);
    }

    @Test
    void aParsersOwnFailureReleasesUpstream() {
        Stream<Object> parsed = IoStreams.read(this::input).via(IoStreams.parse((in, _) -> {
            in.skipNBytes(1);
            throw FAILURE;
        }));

        assertThatThrownBy(parsed.throwing(IOException.class)::runDrain).isSameAs(FAILURE);
        assertThat(closes).hasValue(1);
    }

    @Test
    void whatARunBorrowsStaysOpen() throws IOException {
        try (InputStream in = input()) {
            IoStreams.readBorrowed(in).take(1).run(IoStreams.writeBorrowed(output));
            assertThat(closes).hasValue(0);
            in.transferTo(output);
        }
        assertThat(Bytes.of(output.toByteArray())).isEqualTo(CONTENT);
    }

    @Test
    void whatCameBeforeAFailureIsWritten() {
        assertThatThrownBy(() -> BROKEN.run(IoStreams.write(() -> output)))
                .cause()
                .isSameAs(FAILURE);
        assertThat(output.toByteArray()).containsExactly(0xFF);
        assertThat(closes).hasValue(1);
    }

    @Test
    void anInputStreamRepeatsItsFailure() throws IOException {
        InputStream in = IoStreams.toInputStream(BROKEN);
        assertThat(in.read(new byte[0])).isZero();
        assertThat(in.read()).isEqualTo(0xFF);
        assertThatThrownBy(in::read).isSameAs(FAILURE);
        assertThatThrownBy(in::readAllBytes).isSameAs(FAILURE);
        in.close();
        assertThatThrownBy(in::read).hasMessageContaining("closed");
    }

    @Test
    void anInterruptedInputStreamSaysSo() throws IOException {
        try (InputStream in = IoStreams.toInputStream(Stream.never())) {
            Thread.currentThread().interrupt();
            assertThatThrownBy(in::read).isInstanceOf(InterruptedIOException.class);
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void aWritingBodyHandsOverWhatItWroteAndStopsWithItsConsumer() {
        Stream<Bytes> failing = IoStreams.fromOutputStream(out -> {
            out.write(1);
            throw FAILURE;
        });
        assertThat(run(failing, Pipeline.fromFunction(same -> same)))
                .isEqualTo(new Outcome<>(List.of(hex("01")), "IOException: cut"));

        Stream<Bytes> endless = IoStreams.fromOutputStream(out -> {
            while (true) {
                out.write(1);
                out.flush();
            }
        });
        assertThat(run(endless, Pipeline.fromFunction(all -> all.take(2)))).isEqualTo(Outcome.of(hex("01"), hex("01")));
    }

    @Test
    void anEchoAnswersEachRequestAndCanBeCancelled() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket served = server.accept()) {
            Running<Long> echo = IoStreams.read(served::getInputStream)
                    .fork(IoStreams.write(() -> new BufferedOutputStream(served.getOutputStream())));
            for (int request = 0; request < 3; request++) {
                client.getOutputStream().write(request);
                assertThat(client.getInputStream().read()).isEqualTo(request);
            }
            assertThat(echo.cancel()).isInstanceOf(Exit.Cancelled.class);
            assertThat(client.getInputStream().read()).isEqualTo(-1);
        }
    }

    @Test
    void aCancellationClosesAStreamThatIgnoresInterrupts() throws InterruptedException {
        CountDownLatch reading = new CountDownLatch(1);
        Semaphore closed = new Semaphore(0);
        InputStream stubborn = new InputStream() {
            @Override
            public int read() {
                reading.countDown();
                closed.acquireUninterruptibly();
                return -1;
            }

            @Override
            public void close() {
                closes.incrementAndGet();
                closed.release();
            }
        };
        Running<Long> run = IoStreams.read(() -> stubborn).fork(Sink.count());
        reading.await();
        assertThat(run.cancel()).isInstanceOf(Exit.Cancelled.class);
        assertThat(closes).hasValue(1);
    }

    @Test
    void aSecondInterruptDoesNotLeaveTheStreamClosing() {
        Thread caller = Thread.currentThread();
        Semaphore closing = new Semaphore(0);
        AtomicBoolean closed = new AtomicBoolean();
        InputStream slowToClose = new ByteArrayInputStream(new byte[1]) {
            @Override
            public void close() {
                closing.release();
                LockSupport.parkNanos(50_000_000);
                caller.interrupt();
                LockSupport.parkNanos(100_000_000);
                closed.set(true);
            }
        };
        Stream<Integer> run = IoStreams.read(() -> slowToClose)
                .flatMap(_ -> Stream.of(1, 2).ensuring(closing::acquireUninterruptibly));

        assertThatThrownBy(() -> run.runForEach(_ -> caller.interrupt()))
                .isInstanceOf(StreamInterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(closed).isTrue();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theStandardStreamsMakeAFilter() throws Exception {
        Process child = Unix.java("exec \"$@\"", Filter.class).start();
        try (OutputStream requests = child.getOutputStream();
                CloseableIterator<String> errors =
                        IoStreams.read(child::getErrorStream).via(Text.lines()).iterator()) {
            assertThat(errors.next()).isEqualTo("gave up");
            requests.write(Bytes.utf8("é\n").toArray());
            requests.flush();
            assertThat(IoStreams.read(child::getInputStream).run(Header.line())).isEqualTo("É");

            requests.write(Bytes.utf8("nobody reads this\n").toArray());
            requests.flush();
            assertThat(errors.next()).contains("cannot write to standard output");
            assertThat(child.waitFor()).isEqualTo(1);
        } finally {
            child.destroyForcibly();
        }
    }

    /// The read that it gives up on must not take the first line.
    static final class Filter {
        static void main() {
            IoStreams.stdin()
                    .timeoutTo(Duration.ofMillis(200), Stream.of(Bytes.utf8("gave up\n")))
                    .run(IoStreams.stderr());
            IoStreams.stdin()
                    .via(Text.lines())
                    .map(line -> line.toUpperCase(Locale.ROOT))
                    .via(Text.unlines())
                    .run(IoStreams.stdout());
        }
    }
}
