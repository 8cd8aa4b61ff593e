package dev.runnel.demo;

import dev.runnel.io.Progress;
import java.io.Console;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/// On a terminal, one line that is drawn again and again. Elsewhere, a plain line at most every half second.
final class ProgressBar implements AutoCloseable {
    private static final int WIDTH = 30;
    private static final long PLAIN_NANOS = Duration.ofMillis(500).toNanos();
    private static final String ERASE = "\r\u001b[K";

    private final PrintStream out;
    private final boolean terminal;

    /// Whether the cursor is at the end of a bar.
    private boolean drawn;

    private long printedAt = System.nanoTime() - PLAIN_NANOS;

    ProgressBar(PrintStream out) {
        this.out = out;
        this.terminal = out.equals(System.out)
                && Optional.ofNullable(System.console())
                        .filter(Console::isTerminal)
                        .isPresent();
    }

    synchronized void show(Progress progress) {
        if (terminal) {
            out.print(ERASE + bar(progress) + figures(progress) + (progress.done() ? "\n" : ""));
            out.flush();
            drawn = !progress.done();
        } else if (progress.done() || System.nanoTime() - printedAt >= PLAIN_NANOS) {
            printedAt = System.nanoTime();
            out.println(figures(progress));
        }
    }

    /// Prints a line in place of the bar, which comes back below it.
    synchronized void say(String line) {
        out.println(drawn ? ERASE + line : line);
        drawn = false;
    }

    @Override
    public synchronized void close() {
        if (drawn) {
            out.println();
        }
    }

    private static String bar(Progress progress) {
        int filled = (int) (WIDTH * progress.fraction().orElse(0));
        return progress.total().isEmpty() ? "" : "[" + "#".repeat(filled) + "-".repeat(WIDTH - filled) + "] ";
    }

    private static String figures(Progress progress) {
        return progress.total().isEmpty()
                ? String.format(Locale.ROOT, "%,d bytes", progress.transferred())
                : String.format(
                        Locale.ROOT,
                        "%3d%%  %,d of %,d bytes",
                        (int) (100 * progress.fraction().orElseThrow()),
                        progress.transferred(),
                        progress.total().getAsLong());
    }
}
