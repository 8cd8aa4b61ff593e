package dev.runnel.demo;

import dev.runnel.runtime.StreamInterruptedException;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/// What `./dev demo` runs. To add a demo, add it to [#DEMOS].
public final class Demo {
    private interface Program {
        void run(List<String> arguments, PrintStream out) throws IOException;
    }

    private record Entry(String name, String arguments, String summary, Program program) {}

    /// The first is the default.
    private static final List<Entry> DEMOS = List.of(
            new Entry("tour", "", "resume, unzip, parse, enrich and batch a log from a local server", Tour::run),
            new Entry("echo", "[OPTIONS]", "an echo server on loopback; takes --port N and --reactor", Echo::run),
            new Entry("download", "URL FILE", "save a URL in a file, through dropped connections", Download::run),
            new Entry(
                    "words", "[PATH...]", "count the words of files and folders, or of Runnel's sources", Words::run));

    private static final int INTERRUPTED = 130;

    private Demo() {}

    public static void main(String[] args) {
        // Ctrl-C cancels the run, so that it can clean up before the JVM goes.
        Thread main = Thread.currentThread();
        CompletableFuture<Integer> code = new CompletableFuture<>();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            main.interrupt();
            code.completeOnTimeout(INTERRUPTED, 3, TimeUnit.SECONDS).join();
        }));
        try {
            code.complete(run(List.of(args), System.out, System.err));
        } catch (StreamInterruptedException _) {
            code.complete(INTERRUPTED);
        }
        System.exit(code.join());
    }

    static void expect(int count, List<String> arguments) {
        if (arguments.size() != count) {
            throw new IllegalArgumentException(
                    "needs " + count + " arguments, not " + arguments.size() + "; see --help");
        }
    }

    /// Returns the exit code.
    static int run(List<String> args, PrintStream out, PrintStream err) {
        String name = args.isEmpty() ? DEMOS.getFirst().name() : args.getFirst();
        Optional<Entry> demo =
                DEMOS.stream().filter(it -> it.name().equals(name)).findFirst();
        if (args.contains("--help") || args.contains("-h")) {
            usage(out);
            return 0;
        }
        if (demo.isEmpty()) {
            err.println("demo: there is no demo named '" + name + "'");
            usage(err);
            return 2;
        }
        try {
            demo.get().program().run(args.stream().skip(1).toList(), out);
            return 0;
        } catch (IOException | IllegalArgumentException | OutOfMemoryError e) {
            err.println(name + ": " + describe(e));
            return 1;
        }
    }

    private static void usage(PrintStream out) {
        out.println("usage: ./dev demo [NAME [ARGUMENTS]]");
        DEMOS.forEach(demo -> out.printf("  %-19s%s%n", demo.name() + " " + demo.arguments(), demo.summary()));
    }

    private static String describe(Throwable failure) {
        return switch (failure) {
            case NoSuchFileException e -> e.getFile() + ": no such file or folder";
            case AccessDeniedException e -> e.getFile() + ": permission denied";
            case OutOfMemoryError _ -> "what this demo keeps of the input does not fit in its small heap";
            default -> failure.getMessage();
        };
    }
}
