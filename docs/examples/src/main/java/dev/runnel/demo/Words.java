package dev.runnel.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Text;
import dev.runnel.runtime.Downstream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/// Counts the words of any amount of text. Only the vocabulary stays in memory, and one file is open at a time.
final class Words {
    /// As in a log that was saved from a terminal.
    private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;]*[mK]");

    private long files;
    private long bytes;
    private long lines;

    private Words() {}

    static void run(List<String> paths, PrintStream out) throws IOException {
        Words words = new Words();
        long start = System.nanoTime();
        Map<String, Long> counts = words.count(paths.isEmpty() ? Folders.ownSources() : Folders.files(paths));
        words.report(counts, (System.nanoTime() - start) / 1e9, out);
    }

    private Map<String, Long> count(Stream<Path> paths) throws IOException {
        return paths.flatMap(this::linesOf)
                .map(Words::normalize)
                .via(Pipeline.of(() -> Words::split))
                .throwing(IOException.class)
                .run(Sink.fromCollector(groupingBy(word -> word, counting())));
    }

    private Stream<String> linesOf(Path file) {
        return FileStreams.read(file)
                .onStart(() -> files++)
                .tap(piece -> bytes += piece.size())
                .via(Text.lines())
                .tap(_ -> lines++)
                .mapError(e -> e instanceof FileSystemException ? e : new IOException(file + ": " + e.getMessage(), e));
    }

    /// One spelling for each word, whatever its case and however its accents and apostrophes were typed.
    private static String normalize(String line) {
        String plain = line.indexOf('\u001b') < 0 ? line : COLOUR.matcher(line).replaceAll("");
        return Normalizer.normalize(plain.toLowerCase(Locale.ROOT), Normalizer.Form.NFC)
                .replace('’', '\'');
    }

    /// An operator of our own. `emit` returns false when no more is wanted.
    private static void split(String line, Downstream<String> out) {
        for (int from = 0, until; from < line.length(); from = until + 1) {
            until = endOfWord(line, from);
            if (until > from && !out.emit(line.substring(from, until))) {
                return;
            }
        }
    }

    /// A word is letters and digits of any script, with their combining marks and the apostrophes between them.
    private static int endOfWord(String line, int from) {
        int at = from;
        while (at < line.length() && (isLetterOrDigit(line, at) || (at > from && continuesWord(line, at)))) {
            at += Character.charCount(line.codePointAt(at));
        }
        return at;
    }

    private static boolean continuesWord(String line, int at) {
        return switch (Character.getType(line.codePointAt(at))) {
            case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK -> true;
            default -> line.charAt(at) == '\'' && at + 1 < line.length() && isLetterOrDigit(line, at + 1);
        };
    }

    private static boolean isLetterOrDigit(String line, int at) {
        return Character.isLetterOrDigit(line.codePointAt(at));
    }

    private void report(Map<String, Long> counts, double seconds, PrintStream out) {
        long words = Stream.fromIterable(counts.values()).run(Sink.sum(count -> count));
        out.printf(Locale.ROOT, "files: %,d  lines: %,d  words: %,d%n%n", files, lines, words);
        counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .limit(10)
                .forEach(word -> out.printf(Locale.ROOT, "%,13d  %s%n", word.getValue(), word.getKey()));
        out.printf(Locale.ROOT, "%n%,d bytes in %.2f s: %,.1f MB/s%n", bytes, seconds, bytes / 1e6 / seconds);
    }
}
