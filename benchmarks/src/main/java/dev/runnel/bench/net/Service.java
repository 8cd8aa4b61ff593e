package dev.runnel.bench.net;

import java.util.Locale;

/// What a server does.
enum Service {
    /// Sends back every byte.
    ECHO,
    /// Answers each line with the same in upper case.
    LINES;

    static final int MAX_LINE_BYTES = 8192;

    static String answer(String line) {
        return line.toUpperCase(Locale.ROOT);
    }
}
