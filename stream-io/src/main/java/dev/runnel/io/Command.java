package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.function.ThrowingFunction;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntPredicate;

/// A program with its arguments, to run as a child process. It is immutable, and each run of its streams starts a new
/// process. No shell is involved: every argument reaches the program as it is.
///
/// The streams end when the process has exited and its output has been read. An exit code other than 0 fails them,
/// after the output, with a [ProcessExitException]. If a run ends sooner, for whatever reason, the process and its
/// descendants are terminated, and killed after [#withKillGrace]; the run waits until the process is gone.
public final class Command {
    private static final Duration DEFAULT_GRACE = Duration.ofSeconds(1);

    /// What a process does. The order holds within each of its two outputs, but not between them.
    public sealed interface Event {}

    /// A piece of standard output.
    public record Stdout(Bytes bytes) implements Event {}

    /// A piece of standard error.
    public record Stderr(Bytes bytes) implements Event {}

    /// The last event: the process has exited with a code that is accepted.
    public record Exited(int code) implements Event {}

    private final List<String> words;
    private final Consumer<ProcessBuilder> setUp;
    private final Optional<Stream<Bytes>> input;
    private final IntPredicate accepted;
    private final Duration grace;

    private Command(
            List<String> words,
            Consumer<ProcessBuilder> setUp,
            Optional<Stream<Bytes>> input,
            IntPredicate accepted,
            Duration grace) {
        this.words = words;
        this.setUp = setUp;
        this.input = input;
        this.accepted = accepted;
        this.grace = grace;
    }

    /// `program`, a path or a name to find on this JVM's `PATH`, with `arguments`. Its standard input is empty.
    public static Command of(String program, String... arguments) {
        return new Command(List.of(passable(program, "program")), _ -> {}, Optional.empty(), _ -> false, DEFAULT_GRACE)
                .withArguments(Arrays.asList(notNull(arguments, "arguments")));
    }

    /// This command, with `arguments` after those that it has.
    public Command withArguments(List<String> arguments) {
        List<String> all = new ArrayList<>(words);
        notNull(arguments, "arguments").forEach(it -> all.add(passable(it, "arguments")));
        return new Command(all, setUp, input, accepted, grace);
    }

    /// This command, run in `directory`.
    public Command withDirectory(Path directory) {
        File file = notNull(directory, "directory").toFile();
        return new Command(words, setUp.andThen(builder -> builder.directory(file)), input, accepted, grace);
    }

    /// This command, with a variable besides those that it inherits.
    public Command withEnvironment(String name, String value) {
        if (passable(name, "name").isEmpty() || name.contains("=")) {
            throw new IllegalArgumentException("name must not be empty or contain '='");
        }
        passable(value, "value");
        return new Command(words, setUp.andThen(it -> it.environment().put(name, value)), input, accepted, grace);
    }

    /// This command, reading `input`, which runs on a fork while the output is read. Its end closes standard input.
    /// If it fails, the process is terminated and the run fails. If the process stops reading, it is stopped.
    public Command withStdin(Stream<Bytes> input) {
        return new Command(words, setUp, Optional.of(notNull(input, "input")), accepted, grace);
    }

    /// This command, succeeding with the exit `codes` as well as with 0.
    public Command withAcceptedCodes(IntPredicate codes) {
        return new Command(words, setUp, input, notNull(codes, "codes"), grace);
    }

    /// This command, with `grace` between the request to terminate and the kill. The default is 1 s.
    public Command withKillGrace(Duration grace) {
        return new Command(words, setUp, input, accepted, Require.notNegative(grace, "grace"));
    }

    /// Standard output. Standard error never holds the process up: only its end is kept, for a failure.
    public Stream<Bytes> stdout() {
        return bytes(Stdout.class, Stdout::bytes);
    }

    /// Standard error. Standard output is discarded.
    public Stream<Bytes> stderr() {
        return bytes(Stderr.class, Stderr::bytes);
    }

    /// Both outputs as they come, and then the exit code.
    public Stream<Event> events() {
        return run(Event.class);
    }

    /// The process as a filter: upstream is its standard input, and downstream gets its [#stdout].
    public Pipeline<Bytes, Bytes> pipeline() {
        return Pipeline.fromFunction(upstream -> withStdin(upstream).stdout());
    }

    private <E extends Event> Stream<Bytes> bytes(Class<E> wanted, ThrowingFunction<E, Bytes> content) {
        return run(wanted).ofType(wanted).map(content);
    }

    private Stream<Event> run(Class<? extends Event> wanted) {
        return Stream.using(() -> new ChildProcess(builder(), grace), child -> {
            Stream<Event> events = Stream.generate(out -> child.writeEvents(wanted, accepted, out));
            return input.isEmpty() ? events.onStart(child::closeInput) : events.drainFork(child.feed(input.get()));
        });
    }

    private ProcessBuilder builder() {
        ProcessBuilder builder = new ProcessBuilder(words);
        setUp.accept(builder);
        return builder;
    }

    /// Outside Windows the JDK encodes by the locale, and silently puts '?' for what that cannot express.
    private static String passable(String text, String name) {
        Charset charset = File.separatorChar == '/'
                ? Charset.forName(System.getProperty("sun.jnu.encoding", "UTF-8"))
                : StandardCharsets.UTF_16;
        if (notNull(text, name).contains("\0")) {
            throw new IllegalArgumentException(name + " must not contain NUL");
        }
        if (!charset.newEncoder().canEncode(text)) {
            throw new IllegalArgumentException(name + " must be text that the locale's charset, " + charset
                    + ", can express; for any Unicode, start the JVM with LC_ALL=C.UTF-8");
        }
        return text;
    }
}
