package dev.runnel.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandlers;
import dev.runnel.docs.LocalSite;
import dev.runnel.docs.Scratch;
import dev.runnel.io.net.Connection;
import dev.runnel.io.net.Endpoint;
import dev.runnel.io.net.Tcp;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// What an example of input and output works on, chosen by the type of its parameter. The reference's index describes
/// each.
final class Surroundings {
    private static final String TEXT = "one\ntwo\n";

    private Surroundings() {}

    static void run(Method example) throws Exception {
        List<Class<?>> wanted = List.of(example.getParameterTypes());
        if (wanted.contains(Path.class)) {
            try (Scratch scratch = new Scratch()) {
                example.invoke(null, Files.writeString(scratch.file("notes.txt"), TEXT));
            }
        } else if (wanted.contains(URI.class)) {
            try (LocalSite site = LocalSite.serving(Surroundings::answer)) {
                example.invoke(null, site.uri());
            }
        } else if (wanted.contains(Endpoint.class)) {
            try (ServerSocket echo = echo()) {
                example.invoke(null, Endpoint.loopback(echo.getLocalPort()));
            }
        } else if (wanted.contains(Connection.class)) {
            try (ServerSocket echo = echo();
                    Connection client = Tcp.connect(Endpoint.loopback(echo.getLocalPort()))) {
                example.invoke(null, client);
            }
        } else {
            runOnConsole(example);
        }
    }

    /// For one client. It is not a `TcpServer`, whose forks would count as the example's.
    private static ServerSocket echo() throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Thread.startVirtualThread(() -> {
            try (Socket client = server.accept()) {
                client.getInputStream().transferTo(client.getOutputStream());
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        return server;
    }

    private static void answer(HttpExchange exchange) throws IOException {
        boolean events = exchange.getRequestURI().getPath().equals("/events");
        Headers headers = Headers.of("Content-Type", events ? "text/event-stream" : "text/plain");
        HttpHandlers.of(200, headers, events ? "data: one\n\ndata: two\n\n" : TEXT)
                .handle(exchange);
    }

    private static void runOnConsole(Method example) throws Exception {
        InputStream in = System.in;
        PrintStream err = System.err;
        System.setIn(new ByteArrayInputStream(TEXT.getBytes(UTF_8)));
        System.setErr(System.out);
        try {
            example.invoke(null);
        } finally {
            System.setIn(in);
            System.setErr(err);
        }
    }
}
