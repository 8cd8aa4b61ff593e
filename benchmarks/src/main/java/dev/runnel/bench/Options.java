package dev.runnel.bench;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.workload.Jvm;
import dev.runnel.bench.workload.Workload;
import dev.runnel.bench.workload.Workloads;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/// The command line of `./dev bench`.
record Options(
        List<Workload> workloads, Set<Library> libraries, List<Jvm> jvms, int size, int rounds, List<String> jmh) {
    static final String USAGE = """
        usage: ./dev bench [PATTERN] [OPTIONS] [-- JMH OPTIONS]
          PATTERN          a regular expression, found in a workload's name in any case
          --libraries A,B  some of runnel, reactor, rxjava, mutiny, pekko, jdk, baseline (default: all)
          --jvm A,B        busy, clean or both (default: busy, and clean for the element-wise workloads)
          --size N         elements in each run (default: %d)
          --rounds N       forks of each method, taken in turns; the median counts (default: 1)
          -- ...           passed to JMH, whose own output is then shown: -- -f 3 -prof gc
        workloads: %s""".formatted(
            Workload.DEFAULT_SIZE, Workloads.all().stream().map(Workload::name).collect(Collectors.joining(" ")));

    /// Throws [IllegalArgumentException] with a message for the user.
    static Options parse(String... args) {
        String pattern = "";
        Set<Library> libraries = EnumSet.allOf(Library.class);
        List<Jvm> jvms = List.of();
        int size = Workload.DEFAULT_SIZE;
        int rounds = 1;
        List<String> jmh = new ArrayList<>();
        for (Iterator<String> rest = List.of(args).iterator(); rest.hasNext(); ) {
            String arg = rest.next();
            switch (arg) {
                case "--libraries" -> libraries = EnumSet.copyOf(constants(Library.class, arg, valueOf(arg, rest)));
                case "--jvm" ->
                    jvms = constants(Jvm.class, arg, valueOf(arg, rest).replace("both", "busy,clean"));
                case "--size" -> size = positive(arg, valueOf(arg, rest));
                case "--rounds" -> rounds = positive(arg, valueOf(arg, rest));
                case "--" -> rest.forEachRemaining(jmh::add);
                default -> {
                    require(!arg.startsWith("-") && pattern.isEmpty(), "unexpected argument: " + arg);
                    pattern = arg;
                }
            }
        }
        return new Options(matching(pattern), libraries, jvms, size, rounds, jmh);
    }

    private static List<Workload> matching(String pattern) {
        var matches = Pattern.compile(pattern, Pattern.CASE_INSENSITIVE).asPredicate();
        var workloads = Workloads.all().stream()
                .filter(workload -> matches.test(workload.name()))
                .toList();
        require(!workloads.isEmpty(), "no workload matches " + pattern);
        return workloads;
    }

    private static String valueOf(String option, Iterator<String> rest) {
        require(rest.hasNext(), option + " needs a value");
        return rest.next();
    }

    private static int positive(String option, String value) {
        require(value.matches("[1-9][0-9]{0,8}"), option + " must be from 1 to 999999999, not " + value);
        return Integer.parseInt(value);
    }

    private static <E extends Enum<E>> List<E> constants(Class<E> type, String option, String names) {
        return Arrays.stream(names.split(",", -1))
                .map(name -> EnumSet.allOf(type).stream()
                        .filter(constant -> constant.name().equalsIgnoreCase(name))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException("unknown value for " + option + ": " + name)))
                .distinct()
                .toList();
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
