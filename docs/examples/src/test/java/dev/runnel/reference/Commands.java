package dev.runnel.reference;

import dev.runnel.Stream;
import dev.runnel.io.Command;
import dev.runnel.io.Text;

class Commands {
    private static final String FORKS =
            "No, unless it has input or its consumer pulls it; each pipe has a platform thread";
    private static final String OUTPUT = "1 MB of output, and 64 more pieces if it has input";

    @Entry(of = Command.class, forks = FORKS, readsAhead = OUTPUT)
    static void commandStdout() {
        Command.of("echo", "hello").stdout().via(Text.lines()).runForEach(IO::println);
    }

    @Entry(of = Command.class, forks = FORKS, readsAhead = OUTPUT)
    static void commandStderr() {
        Command.of("sh", "-c", "echo result; echo warning >&2")
                .stderr()
                .via(Text.lines())
                .runForEach(IO::println);
    }

    @Entry(of = Command.class, forks = FORKS, readsAhead = OUTPUT)
    static void commandEvents() {
        Command.of("sh", "-c", "printf a; exit 3")
                .withAcceptedCodes(code -> code == 3)
                .events()
                .runForEach(IO::println);
    }

    @Entry(
            of = Command.class,
            forks = "Upstream, and the output; each pipe also has a platform thread",
            readsAhead = "18 pieces of input, besides what the process has taken; 1 MB of output and 64 more pieces")
    static void commandPipeline() {
        Stream.of("pear", "fig")
                .via(Text.unlines())
                .via(Command.of("sort").pipeline())
                .via(Text.lines())
                .runForEach(IO::println);
    }
}
