package dev.runnel.bench.net;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/// Clients of one loopback port, on the caller's thread and the JDK's selector alone. It compares every byte that
/// comes back, and fails at the first wrong one, at an early end, or if a reply is still missing after 10 s.
final class Generator implements AutoCloseable {
    /// Each client sends its next message when it has a reply, so the latency includes waiting behind the others.
    record Result(long messages, double seconds, double p99Micros) {
        double perSecond() {
            return messages / seconds;
        }
    }

    private static final long PATIENCE_NANOS = Duration.ofSeconds(10).toNanos();

    private final Traffic traffic;
    private final ByteBuffer requests;
    private final ByteBuffer replies;
    private final ByteBuffer input;
    private final Selector selector = Selector.open();
    private final List<Client> clients = new ArrayList<>();
    private long bytesSent;
    private long bytesReceived;
    private long unanswered;
    private boolean repeating;
    private long[] latencies = new long[1 << 16];
    private int answered;

    Generator(int port, int connections, Traffic traffic) throws IOException {
        this.traffic = traffic;
        this.requests = traffic.requests().duplicate();
        this.replies = traffic.replies().duplicate();
        this.input = ByteBuffer.allocateDirect(traffic.size());
        try {
            while (clients.size() < connections) {
                clients.add(new Client(connect(port), (long) clients.size() * traffic.size()));
            }
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /// A connection that resets when it is closed, so that thousands do not keep their ports for a minute.
    static SocketChannel connect(int port) throws IOException {
        SocketChannel channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true).setOption(StandardSocketOptions.SO_LINGER, 0);
        channel.configureBlocking(false);
        return channel;
    }

    long bytesSent() {
        return bytesSent;
    }

    long bytesReceived() {
        return bytesReceived;
    }

    /// Every client sends once, and gets its replies.
    void exchangeOnce() throws IOException {
        run(Duration.ZERO);
    }

    /// Every client sends as fast as it is answered for `duration`, and then gets its last replies.
    Result run(Duration duration) throws IOException {
        answered = 0;
        long start = System.nanoTime();
        for (Client client : clients) {
            client.ask(traffic.inFlight());
        }
        while (unanswered > 0) {
            long elapsed = System.nanoTime() - start;
            if (elapsed > duration.toNanos() + PATIENCE_NANOS) {
                throw new IOException(unanswered + " messages have not been answered");
            }
            repeating = elapsed < duration.toNanos();
            try {
                selector.select(key -> ((Client) Objects.requireNonNull(key.attachment())).ready(), 1000);
            } catch (UncheckedIOException e) {
                throw new IOException(e.getMessage(), e.getCause());
            }
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        Arrays.sort(latencies, 0, answered);
        return new Result(answered, seconds, latencies[(int) (answered * 0.99)] / 1e3);
    }

    @Override
    public void close() throws IOException {
        selector.close();
        for (Client client : clients) {
            client.channel.close();
        }
    }

    private void record(long latency) {
        if (answered == latencies.length) {
            latencies = Arrays.copyOf(latencies, 2 * answered);
        }
        latencies[answered++] = latency;
        unanswered--;
    }

    /// Its three positions count bytes from the start of the tape's first lap.
    private final class Client {
        final SocketChannel channel;
        private final SelectionKey key;
        private final long[] askedAt = new long[traffic.inFlight()];
        private long asked;
        private long sent;
        private long received;

        Client(SocketChannel channel, long start) throws IOException {
            this.channel = channel;
            this.key = channel.register(selector, SelectionKey.OP_READ, this);
            this.asked = start;
            this.sent = start;
            this.received = start;
        }

        void ask(int messages) throws IOException {
            for (int message = 0; message < messages; message++) {
                askedAt[slot(asked)] = System.nanoTime();
                asked += traffic.size();
                unanswered++;
            }
            send();
        }

        void ready() {
            try {
                if (key.isWritable()) {
                    send();
                }
                if (key.isReadable()) {
                    receive();
                }
            } catch (IOException e) {
                throw new UncheckedIOException("connection " + clients.indexOf(this) + ": " + e.getMessage(), e);
            }
        }

        private void send() throws IOException {
            for (boolean room = true; room && sent < asked; room = !requests.hasRemaining()) {
                int count = channel.write(part(requests, sent, restOfMessage(sent)));
                sent += count;
                bytesSent += count;
            }
            key.interestOps(SelectionKey.OP_READ | (sent < asked ? SelectionKey.OP_WRITE : 0));
        }

        private void receive() throws IOException {
            int count = channel.read(input.clear().limit(restOfMessage(received)));
            if (count < 0) {
                throw new IOException("the server has closed it");
            }
            if (received + count > sent || input.flip().mismatch(part(replies, received, count)) >= 0) {
                throw new IOException("a wrong byte has come back");
            }
            received += count;
            bytesReceived += count;
            if (count > 0 && received % traffic.size() == 0) {
                record(System.nanoTime() - askedAt[slot(received - traffic.size())]);
                if (repeating) {
                    ask(1);
                }
            }
        }

        private int slot(long position) {
            return (int) (position / traffic.size() % askedAt.length);
        }

        private int restOfMessage(long position) {
            return (int) (traffic.size() - position % traffic.size());
        }

        private static ByteBuffer part(ByteBuffer tape, long position, int count) {
            int from = (int) (position % tape.capacity());
            return tape.limit(from + count).position(from);
        }
    }
}
