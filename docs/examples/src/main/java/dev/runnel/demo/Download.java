package dev.runnel.demo;

import dev.runnel.io.Http;
import dev.runnel.io.ProgressMeter;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/// Saves a URL in a file, which is replaced only by a complete download.
final class Download {
    private Download() {}

    static void run(List<String> arguments, PrintStream out) throws IOException {
        Demo.expect(2, arguments);
        Path file = Path.of(arguments.getLast());
        try (ProgressBar bar = new ProgressBar(out)) {
            long size =
                    Http.create().withProgress(ProgressMeter.of(bar::show)).download(uri(arguments.getFirst()), file);
            bar.say(String.format(Locale.ROOT, "saved %,d bytes in %s", size, file));
        }
    }

    private static URI uri(String text) {
        try {
            return new URI(text);
        } catch (URISyntaxException e) {
            // Its own message repeats the URL, which may hold a password.
            throw new IllegalArgumentException(
                    "the URL is malformed at index " + e.getIndex() + ": " + e.getReason(), e);
        }
    }
}
