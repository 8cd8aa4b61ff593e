package dev.runnel.bench.net;

import static dev.runnel.bench.net.Scenario.print;
import static dev.runnel.bench.net.Scenario.verdict;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/// The same traffic against every server. They take turns, because a shared host's speed drifts, and medians count.
///
/// A message is `unitsEach` of what the table calls `unit`.
record Race(int connections, Traffic traffic, String unit, double unitsEach, List<Target> targets) implements Scenario {
    static final List<Server> NETTY = List.of(Server.NETTY_ONE_LOOP, Server.NETTY_ALL_CORES);
    static final List<Server> REACTOR_NETTY = List.of(Server.REACTOR_NETTY_ONE_LOOP, Server.REACTOR_NETTY_ALL_CORES);

    private static final Duration WARM_UP = Duration.ofSeconds(4);
    private static final Duration SETTLING = Duration.ofMillis(300);
    private static final Duration MEASURED = Duration.ofSeconds(1);

    /// `ours` should be `ratio` times as good as the best of `peers`.
    record Target(Server ours, List<Server> peers, Measure measure, double ratio) {}

    enum Measure {
        THROUGHPUT,
        P99
    }

    private record Score(double perSecond, double p99Micros, double cpuMicros) {
        /// More is better.
        double of(Measure measure) {
            return measure == Measure.THROUGHPUT ? perSecond : 1 / p99Micros;
        }
    }

    @Override
    public void run(LoadOptions options) throws IOException {
        Map<Server, Score> scores = measure(options);
        print("| Server | %s a second | p99 of a message, us | Server CPU for a message, us |", unit);
        print("|---|---:|---:|---:|");
        scores.forEach((server, score) -> print(
                "| %-28s | %,10.0f | %,7.0f | %6.1f |",
                server.title, score.perSecond * unitsEach, score.p99Micros, score.cpuMicros));
        print("");
        targets.forEach(target -> judge(target, scores));
    }

    private static void judge(Target target, Map<Server, Score> scores) {
        Score ours = scores.get(target.ours);
        if (ours == null) {
            return;
        }
        scores.entrySet().stream()
                .filter(peer -> target.peers.contains(peer.getKey()))
                .max(Comparator.comparingDouble(peer -> peer.getValue().of(target.measure)))
                .ifPresent(best -> {
                    double ratio = ours.of(target.measure) / best.getValue().of(target.measure);
                    print(
                            "%s against %s, %s: %.2fx, for a target of %.1fx: %s",
                            target.ours.title,
                            best.getKey().title,
                            target.measure,
                            Math.floor(ratio * 100) / 100,
                            target.ratio,
                            verdict(ratio >= target.ratio));
                });
    }

    private Map<Server, Score> measure(LoadOptions options) throws IOException {
        Map<Server, ServerProcess> processes = new EnumMap<>(Server.class);
        Map<Server, List<Score>> turns = new EnumMap<>(Server.class);
        try {
            for (Server server : options.servers()) {
                if (server.offers(traffic.service())) {
                    ServerProcess process = options.start(server, traffic.service());
                    processes.put(server, process);
                    // Twice, because closing connections makes the JIT compile some code again.
                    turn(process, WARM_UP.dividedBy(2), SETTLING);
                    turn(process, WARM_UP.dividedBy(2), SETTLING);
                }
            }
            for (int round = 0; round < options.rounds(); round++) {
                for (var entry : processes.entrySet()) {
                    turns.computeIfAbsent(entry.getKey(), _ -> new ArrayList<>())
                            .add(turn(entry.getValue(), SETTLING, MEASURED));
                }
            }
        } finally {
            for (ServerProcess process : processes.values()) {
                process.close();
            }
        }
        Map<Server, Score> medians = new EnumMap<>(Server.class);
        turns.forEach((server, all) -> medians.put(
                server,
                new Score(
                        median(all, Score::perSecond), median(all, Score::p99Micros), median(all, Score::cpuMicros))));
        return medians;
    }

    private Score turn(ServerProcess process, Duration unmeasured, Duration measured) throws IOException {
        try (Generator generator = new Generator(process.port, connections, traffic)) {
            generator.run(unmeasured);
            long cpuBefore = process.cpuNanos();
            Generator.Result result = generator.run(measured);
            double cpuMicros = (process.cpuNanos() - cpuBefore) / 1e3 / result.messages();
            return new Score(result.perSecond(), result.p99Micros(), cpuMicros);
        }
    }

    private static double median(List<Score> scores, ToDoubleFunction<Score> figure) {
        double[] sorted = scores.stream().mapToDouble(figure).sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
