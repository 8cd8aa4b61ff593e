package dev.runnel.docs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.runtime.function.ThrowingRunnable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/// What the tests of the pages and of the operator reference share.
public final class Pages {
    public static final Path ROOT = Path.of("../..");
    public static final Path REFERENCE = ROOT.resolve("docs/reference");

    private Pages() {}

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
