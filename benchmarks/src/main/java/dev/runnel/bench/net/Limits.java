package dev.runnel.bench.net;

import static dev.runnel.bench.net.Scenario.print;
import static dev.runnel.bench.net.Scenario.verdict;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/// What Runnel's servers must stand, in both styles.
final class Limits {
    private static final List<Server> STYLES = List.of(Server.RUNNEL_REACTOR, Server.RUNNEL_STREAMS);
    private static final int IDLE_CONNECTIONS = 10_000;
    private static final int WAVES = 4;
    private static final Duration PHASE = Duration.ofSeconds(3);

    /// Compiled code and caches account for this much.
    private static final long HEAP_NOISE = 1024 * 1024;

    private Limits() {}

    static void ping(LoadOptions options) throws IOException, InterruptedException {
        if (options.port().isPresent()) {
            ping("port " + options.port().getAsInt(), options.port().getAsInt());
            return;
        }
        for (Server server : options.among(STYLES)) {
            try (ServerProcess process = options.start(server, Service.ECHO)) {
                ping(server.title, process.port);
            }
        }
    }

    static void idle(LoadOptions options) throws IOException, InterruptedException {
        for (Server server : options.among(STYLES)) {
            idle(options, server, Traffic.echo(64, 1), server == Server.RUNNEL_REACTOR ? 1024 : 8192);
            if (server.offers(Service.LINES)) {
                idle(options, server, Traffic.lines(1), 8192);
            }
        }
    }

    static void trouble(LoadOptions options) throws IOException, InterruptedException {
        for (Server server : options.among(STYLES)) {
            Traffic traffic = server.offers(Service.LINES) ? Traffic.lines(1) : Traffic.echo(64, 1);
            try (ServerProcess process = options.start(server, traffic.service());
                    Generator sound = new Generator(process.port, 100, traffic)) {
                sound.run(PHASE);
                Generator.Result alone = sound.run(PHASE);
                long before = process.liveHeapBytes();
                Generator.Result disturbed;
                long midway;
                long late;
                try (Troublemakers _ = new Troublemakers(process.port)) {
                    sound.run(PHASE.multipliedBy(2)); // until the system's buffers are full
                    midway = process.liveHeapBytes();
                    disturbed = sound.run(PHASE);
                    late = process.liveHeapBytes();
                }
                Thread.sleep(500);
                long after = process.liveHeapBytes();
                print(
                        "%s: %,.0f round trips a second (p99 %,.0f us) alone, %,.0f (%,.0f us) beside the trouble",
                        server.title,
                        alone.perSecond(),
                        alone.p99Micros(),
                        disturbed.perSecond(),
                        disturbed.p99Micros());
                print(
                        "  heap %,d KB before, %,d and then %,d KB during it, %,d KB after: %s",
                        before / 1024,
                        midway / 1024,
                        late / 1024,
                        after / 1024,
                        verdict(late < midway + HEAP_NOISE && after < before + HEAP_NOISE));
            }
        }
    }

    private static void ping(String title, int port) throws IOException, InterruptedException {
        try (Generator generator = new Generator(port, 100, Traffic.ping())) {
            long start = System.nanoTime();
            for (long tick = 1; tick <= 100; tick++) {
                generator.exchangeOnce();
                Thread.sleep(Duration.ofMillis(100 * tick).minusNanos(System.nanoTime() - start));
            }
            print(
                    "%s: %,d bytes sent and %,d received in %.1f s: %s",
                    title,
                    generator.bytesSent(),
                    generator.bytesReceived(),
                    (System.nanoTime() - start) / 1e9,
                    verdict(generator.bytesReceived() == 40_000));
        }
    }

    /// A waiting virtual thread keeps its stack on the heap, and that shrinks once its code has been compiled.
    private static void idle(LoadOptions options, Server server, Traffic traffic, int target)
            throws IOException, InterruptedException {
        try (ServerProcess process = options.start(server, traffic.service())) {
            long base = idleHeap(process, 1, traffic);
            for (int wave = 1; wave <= WAVES; wave++) {
                long each = (idleHeap(process, IDLE_CONNECTIONS, traffic) - base) / IDLE_CONNECTIONS;
                if (wave == 1 || wave == WAVES) {
                    print(
                            "%s, %s, wave %d of a new JVM: %,d bytes of heap for each, of at most %,d: %s",
                            server.title, traffic.service(), wave, each, target, verdict(each <= target));
                }
            }
        }
    }

    /// Each connection has been used once, and is used again after the measurement.
    private static long idleHeap(ServerProcess process, int connections, Traffic traffic)
            throws IOException, InterruptedException {
        try (Generator generator = new Generator(process.port, connections, traffic)) {
            generator.exchangeOnce();
            Thread.sleep(200);
            long heap = process.liveHeapBytes();
            generator.exchangeOnce();
            return heap;
        }
    }
}
