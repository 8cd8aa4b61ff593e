package dev.runnel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLServerSocket;

/// An HTTP server on loopback that can misbehave. Each connection gets one request and the next script; the last
/// script repeats. The connection closes when its script returns.
final class ScriptedServer implements AutoCloseable {
    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    final List<Call> calls = new CopyOnWriteArrayList<>();

    @SafeVarargs
    @SuppressWarnings("varargs")
    ScriptedServer(ServerSocketFactory sockets, ThrowingConsumer<Call>... scripts) throws IOException {
        listener = sockets.createServerSocket(0, 200, InetAddress.getLoopbackAddress());
        threads.submit(() -> {
            for (int count = 0; ; count++) {
                ThrowingConsumer<Call> script = scripts[Math.min(count, scripts.length - 1)];
                Socket socket = listener.accept();
                threads.submit(() -> {
                    try (socket) {
                        Call call = new Call(socket);
                        calls.add(call);
                        script.accept(call);
                    }
                    return null;
                });
            }
        });
    }

    URI uri() {
        return URI.create((listener instanceof SSLServerSocket ? "https" : "http") + "://127.0.0.1:"
                + listener.getLocalPort() + "/data");
    }

    /// What each request had for `header`, or "none".
    List<String> seen(String header) {
        return calls.stream().map(call -> call.header(header)).toList();
    }

    @Override
    public void close() throws IOException {
        threads.shutdownNow();
        threads.close();
        listener.close();
    }

    static final class Call {
        final String line;
        final InputStream in;
        private final OutputStream out;
        private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        final CompletableFuture<Boolean> clientLeft = new CompletableFuture<>();

        private Call(Socket socket) throws IOException {
            in = new BufferedInputStream(socket.getInputStream());
            out = socket.getOutputStream();
            line = readLine().replace(" HTTP/1.1", "");
            for (String header = readLine(); !header.isEmpty(); header = readLine()) {
                headers.put(header.split(": ?", 2)[0], header.split(": ?", 2)[1]);
            }
        }

        String header(String name) {
            return headers.getOrDefault(name, "none");
        }

        /// Throws if the body is incomplete.
        String body() throws IOException {
            if (!headers.containsKey("Transfer-Encoding")) {
                return read(Integer.parseInt(headers.getOrDefault("Content-Length", "0")));
            }
            StringBuilder body = new StringBuilder();
            for (String chunk = chunk(); !chunk.isEmpty(); chunk = chunk()) {
                body.append(chunk);
            }
            return body.toString();
        }

        String chunk() throws IOException {
            String chunk = read(Integer.parseInt(readLine(), 16));
            readLine();
            return chunk;
        }

        Call head(int status, String... lines) throws IOException {
            return send("HTTP/1.1 " + status + " X\r\nConnection: close\r\n"
                    + Arrays.stream(lines).map(it -> it + "\r\n").collect(Collectors.joining()) + "\r\n");
        }

        void respond(int status, String body, String... lines) throws IOException {
            String[] all = Arrays.copyOf(lines, lines.length + 1);
            all[lines.length] = "Content-Length: " + body.length();
            head(status, all).send(body);
        }

        /// Each character is one byte.
        Call send(String text) throws IOException {
            out.write(text.getBytes(ISO_8859_1));
            return this;
        }

        /// Says nothing until the client closes the connection.
        void stall() throws IOException {
            try {
                in.transferTo(OutputStream.nullOutputStream());
            } finally {
                clientLeft.complete(true);
            }
        }

        private String read(int count) throws IOException {
            byte[] bytes = in.readNBytes(count);
            if (bytes.length < count) {
                throw new EOFException();
            }
            return new String(bytes, ISO_8859_1);
        }

        private String readLine() throws IOException {
            StringBuilder text = new StringBuilder();
            for (String next = read(1); !next.equals("\n"); next = read(1)) {
                text.append(next);
            }
            return text.toString().strip();
        }
    }
}
