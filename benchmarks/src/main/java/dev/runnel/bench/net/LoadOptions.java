package dev.runnel.bench.net;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/// The command line of `./dev load`.
record LoadOptions(Predicate<String> scenarios, List<Server> servers, int rounds, OptionalInt port, List<String> jvm) {
    /// Throws [IllegalArgumentException] with a message for the user.
    static LoadOptions parse(String... args) {
        String scenarios = "";
        String servers = "";
        int rounds = 5;
        OptionalInt port = OptionalInt.empty();
        List<String> jvm = new ArrayList<>();
        for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
            String arg = rest.next();
            switch (arg) {
                case "--servers" -> servers = rest.hasNext() ? rest.next() : "^$";
                case "--rounds" -> rounds = number(arg, rest, 100);
                case "--port" -> port = OptionalInt.of(number(arg, rest, 65_535));
                case "--" -> rest.forEachRemaining(jvm::add);
                default -> {
                    if (arg.startsWith("-") || !scenarios.isEmpty()) {
                        throw new IllegalArgumentException("unexpected argument: " + arg);
                    }
                    scenarios = arg;
                }
            }
        }
        Predicate<String> chosen = finds(servers);
        List<Server> matching = Arrays.stream(Server.values())
                .filter(server -> chosen.test(server.name()))
                .toList();
        if (matching.isEmpty()) {
            throw new IllegalArgumentException("--servers matches no server");
        }
        if (port.isPresent() && !scenarios.equals("ping")) {
            throw new IllegalArgumentException("--port goes only with ping");
        }
        return new LoadOptions(finds(scenarios), matching, rounds, port, jvm);
    }

    List<Server> among(List<Server> candidates) {
        return candidates.stream().filter(servers::contains).toList();
    }

    ServerProcess start(Server server, Service service) throws IOException {
        return new ServerProcess(server, service, jvm);
    }

    private static Predicate<String> finds(String pattern) {
        return Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asPredicate();
    }

    private static int number(String option, Iterator<String> rest, int most) {
        String value = rest.hasNext() ? rest.next() : "";
        if (!value.matches("[1-9][0-9]{0,8}") || Integer.parseInt(value) > most) {
            throw new IllegalArgumentException(option + " needs a number from 1 to " + most);
        }
        return Integer.parseInt(value);
    }
}
