package dev.runnel.demo;

import dev.runnel.io.net.Peer;
import dev.runnel.io.net.Reactor;
import dev.runnel.io.net.Tcp;
import dev.runnel.io.net.TcpServer;
import dev.runnel.runtime.StreamInterruptedException;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Iterator;
import java.util.List;

/// An echo server on loopback, in either style. It runs until it is interrupted.
final class Echo {
    private Echo() {}

    static void run(List<String> arguments, PrintStream out) throws IOException {
        int port = 0;
        boolean onReactor = false;
        for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
            switch (rest.next()) {
                case "--reactor" -> onReactor = true;
                case "--port" -> port = port(rest.hasNext() ? rest.next() : "");
                case String other -> throw new IllegalArgumentException("unexpected argument: " + other);
            }
        }
        if (onReactor) {
            withCallbacks(port, out);
        } else {
            withStreams(port, out);
        }
    }

    private static void withStreams(int port, PrintStream out) throws IOException {
        try (TcpServer server = Tcp.serve(port, connection -> connection.input().run(connection.output()))) {
            announceAndWait(server, out);
        }
    }

    private static void withCallbacks(int port, PrintStream out) throws IOException {
        try (Reactor reactor = Reactor.start()) {
            announceAndWait(Tcp.listen(reactor, port, () -> Peer::write), out);
        }
    }

    private static void announceAndWait(TcpServer server, PrintStream out) {
        out.println("listening on " + server.port());
        try {
            server.join();
        } catch (InterruptedException e) {
            throw new StreamInterruptedException(e);
        }
    }

    private static int port(String text) {
        if (!text.matches("[0-9]{1,9}")) {
            throw new IllegalArgumentException("--port needs a number");
        }
        return Integer.parseInt(text);
    }
}
