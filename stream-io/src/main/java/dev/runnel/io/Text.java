package dev.runnel.io;

import dev.runnel.Pipeline;

/// Bytes as text.
public final class Text {
    private static final int DEFAULT_MAX_LINE_BYTES = 16 * 1024 * 1024;

    /// A Java string may not be able to hold more.
    private static final int HIGHEST_LIMIT = 1_000_000_000;

    private Text() {}

    /// The lines of UTF-8 text, without their line ends. A line ends at LF, CR LF, CR or the end of the input, and a
    /// leading byte order mark is dropped. If upstream fails, the line that it left unfinished is not emitted.
    ///
    /// After the lines before them, malformed bytes fail with a [java.io.CharConversionException], and a line of
    /// more than 16 MB with an [java.io.IOException]. Both say where.
    public static Pipeline<Bytes, String> lines() {
        return lines(DEFAULT_MAX_LINE_BYTES);
    }

    /// As [#lines()], for lines of at most `maxLineBytes` bytes, not counting their line ends. The limit can be as
    /// high as 1,000,000,000.
    public static Pipeline<Bytes, String> lines(int maxLineBytes) {
        if (maxLineBytes < 1 || maxLineBytes > HIGHEST_LIMIT) {
            throw new IllegalArgumentException(
                    "maxLineBytes must be from 1 to " + HIGHEST_LIMIT + ", but is " + maxLineBytes);
        }
        return Pipeline.<Bytes, Bytes>of(() -> Lines::windows).andThen(Pipeline.of(() -> new Lines(maxLineBytes)));
    }
}
