package dev.runnel.bench.net;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;

/// Clients that misbehave, on a thread of their own until they are closed. One that the server drops comes back.
final class Troublemakers implements AutoCloseable {
    static final int OF_EACH_KIND = 20;

    private enum Kind {
        RESETS("a request\n"),
        STALLS("half a requ"),
        NEVER_READS("a request\n".repeat(6000)),
        SENDS_AN_ENDLESS_LINE("x".repeat(60_000));

        final String text;

        Kind(String text) {
            this.text = text;
        }
    }

    private final int port;
    private final Thread thread = new Thread(this::run);
    private final ByteBuffer ignored = ByteBuffer.allocateDirect(64 * 1024);
    private volatile boolean closed;
    private volatile boolean gaveUp = true;

    Troublemakers(int port) {
        this.port = port;
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        closed = true;
        try {
            thread.join();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        if (gaveUp) {
            throw new IOException("the misbehaving clients stopped early");
        }
    }

    private void run() {
        try {
            List<Client> clients = new ArrayList<>();
            for (int index = 0; index < OF_EACH_KIND * Kind.values().length; index++) {
                clients.add(new Client(Kind.values()[index / OF_EACH_KIND]));
            }
            while (!closed) {
                for (Client client : clients) {
                    client.act();
                }
                Thread.sleep(20);
            }
            for (Client client : clients) {
                client.channel.close();
            }
            gaveUp = false;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private final class Client {
        private final Kind kind;
        private final ByteBuffer output;
        SocketChannel channel = Generator.connect(port);

        Client(Kind kind) throws IOException {
            this.kind = kind;
            this.output = ByteBuffer.wrap(kind.text.getBytes(US_ASCII));
        }

        void act() throws IOException {
            if (!staysConnected()) {
                channel.close();
                channel = Generator.connect(port);
            }
        }

        private boolean staysConnected() {
            try {
                channel.write(kind == Kind.STALLS || output.hasRemaining() ? output : output.rewind());
                if (kind == Kind.SENDS_AN_ENDLESS_LINE) {
                    channel.read(ignored.clear());
                }
                return kind != Kind.RESETS;
            } catch (IOException _) {
                return false;
            }
        }
    }
}
