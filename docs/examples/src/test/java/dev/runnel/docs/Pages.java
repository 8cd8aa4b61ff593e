package dev.runnel.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.runtime.function.ThrowingRunnable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// What the tests of the pages and of the operator reference share.
public final class Pages {
    public static final Path ROOT = Path.of("../..");
    public static final Path REFERENCE = ROOT.resolve("docs/reference");

    /// A marker, with the blocks of code and output that follow it.
    static final Pattern EXAMPLE = Pattern.compile(
            "(?ms)^<!-- example: (\\w+)\\.(\\w+) -->\n(```java\n.*?^```\n(\n```(?:text|marbles)\n.*?^```\n)?)?");

    private Pages() {}

    /// The pages that are not generated.
    static List<Path> written() throws IOException {
        try (Stream<Path> files = Files.walk(ROOT.resolve("docs"))) {
            Stream<Path> docs = files.filter(file -> file.toString().endsWith(".md"))
                    .filter(file -> !file.toString().contains("node_modules"))
                    .filter(file -> !file.startsWith(REFERENCE) || file.endsWith("index.md"));
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs).toList();
        }
    }

    /// The code and the output that a page shows for `example`, which is `Class.region`.
    public static String blocksOf(String example) throws IOException {
        for (Path page : written()) {
            for (Matcher found = EXAMPLE.matcher(Files.readString(page)); found.find(); ) {
                if (example.equals(found.group(1) + "." + found.group(2))) {
                    return found.group(3);
                }
            }
        }
        throw new AssertionError("no page shows " + example);
    }

    /// Fails unless `page` reads as `current`, or rewrites it if `-Ddocs.update` is set.
    public static void check(Path page, String current) throws IOException {
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(page, current);
        }
        assertThat(page)
                .as("%s (-Ddocs.update rewrites it)", page)
                .content(UTF_8)
                .isEqualTo(current);
    }

    /// What `example` prints.
    public static String outputOf(ThrowingRunnable example) throws Exception {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            example.run();
        } finally {
            System.setOut(console);
        }
        return String.join("\n", printed.toString(UTF_8).lines().toList());
    }
}
