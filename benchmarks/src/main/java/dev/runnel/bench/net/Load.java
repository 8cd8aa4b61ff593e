package dev.runnel.bench.net;

import static dev.runnel.bench.net.Race.Measure.P99;
import static dev.runnel.bench.net.Race.Measure.THROUGHPUT;
import static dev.runnel.bench.net.Race.NETTY;
import static dev.runnel.bench.net.Race.REACTOR_NETTY;
import static dev.runnel.bench.net.Scenario.print;
import static dev.runnel.bench.net.Server.RUNNEL_REACTOR;
import static dev.runnel.bench.net.Server.RUNNEL_STREAMS;

import dev.runnel.bench.net.Race.Target;
import java.io.IOException;
import java.util.List;

/// What `./dev load` runs. This process generates the load, and each server has another.
public final class Load {
    private record Entry(String name, String summary, Scenario scenario) {}

    private static final int BULK_MESSAGE = 256 * 1024;
    private static final int PIPELINED = 64;

    private static final List<Entry> SCENARIOS = List.of(
            new Entry("ping", "100 connections, each sending ping 10 times a second for 10 s", Limits::ping),
            new Entry("idle", "10,000 connections at once, and the heap that each takes", Limits::idle),
            new Entry(
                    "trouble",
                    "100 clients beside 80 that reset, stall, never read or never end a line",
                    Limits::trouble),
            new Entry("echo-100", "echo of 64 bytes on 100 connections", echo(100)),
            new Entry("echo-5000", "echo of 64 bytes on 5,000 connections", echo(5000)),
            new Entry(
                    "lines",
                    "a line protocol on 100 connections, 64 lines of 16 bytes at a time",
                    new Race(
                            100,
                            Traffic.lines(PIPELINED),
                            "Lines",
                            PIPELINED,
                            List.of(new Target(RUNNEL_STREAMS, REACTOR_NETTY, THROUGHPUT, 2)))),
            new Entry(
                    "bulk",
                    "echo on one connection, with 16 messages of 256 KB in flight",
                    new Race(
                            1,
                            Traffic.echo(BULK_MESSAGE, 16),
                            "MB",
                            BULK_MESSAGE / 1e6,
                            List.of(
                                    new Target(RUNNEL_REACTOR, NETTY, THROUGHPUT, 1),
                                    new Target(RUNNEL_STREAMS, NETTY, THROUGHPUT, 1)))));

    private Load() {}

    public static void main(String[] args) throws InterruptedException {
        if (List.of(args).contains("--help")) {
            System.out.print(usage());
            return;
        }
        try {
            run(LoadOptions.parse(args));
        } catch (IllegalArgumentException e) {
            System.err.print("load: " + e.getMessage() + "\n" + usage());
            System.exit(2);
        } catch (IOException e) {
            System.err.println("load: " + e.getMessage());
            System.exit(1);
        }
    }

    private static void run(LoadOptions options) throws IOException, InterruptedException {
        List<Entry> chosen = SCENARIOS.stream()
                .filter(entry -> options.scenarios().test(entry.name))
                .toList();
        if (chosen.isEmpty()) {
            throw new IllegalArgumentException("no scenario matches");
        }
        print(
                "Java %s, %d cores, shared by the generator and the server.",
                Runtime.version(), Runtime.getRuntime().availableProcessors());
        for (Entry entry : chosen) {
            print("%n## %s: %s%n", entry.name, entry.summary);
            entry.scenario.run(options);
        }
    }

    private static Race echo(int connections) {
        return new Race(
                connections,
                Traffic.echo(64, 1),
                "Round trips",
                1,
                List.of(
                        new Target(RUNNEL_REACTOR, NETTY, THROUGHPUT, 1),
                        new Target(RUNNEL_REACTOR, NETTY, P99, 1),
                        new Target(RUNNEL_STREAMS, REACTOR_NETTY, THROUGHPUT, 1),
                        new Target(RUNNEL_STREAMS, REACTOR_NETTY, P99, 1)));
    }

    private static String usage() {
        StringBuilder usage = new StringBuilder("""
            usage: ./dev load [PATTERN] [OPTIONS] [-- JVM OPTIONS OF THE SERVERS]
              PATTERN            a regular expression, found in a scenario's name in any case
              --servers PATTERN  the same, for runnel_reactor, runnel_streams, netty_one_loop, netty_all_cores,
                                 reactor_netty_one_loop and reactor_netty_all_cores (default: all)
              --rounds N         turns of one second for each server; the median counts (default: 5)
              --port N           with ping: use the echo server that is on this loopback port already
            scenarios:
            """);
        SCENARIOS.forEach(entry -> usage.append("  %-11s%s\n".formatted(entry.name, entry.summary)));
        return usage.toString();
    }
}
