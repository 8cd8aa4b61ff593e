package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;

/// How text is read and written. It is immutable: each method returns a changed copy.
public final class TextOptions {
    /// The defaults: UTF-8, malformed text fails, lines are read up to 16 MB and written with LF.
    public static final TextOptions UTF_8 = of(StandardCharsets.UTF_8);

    final Charset charset;
    final int maxLineBytes;
    final String lineEnd;
    private final CodingErrorAction onError;

    private TextOptions(Charset charset, CodingErrorAction onError, int maxLineBytes, String lineEnd) {
        this.charset = charset;
        this.onError = onError;
        this.maxLineBytes = maxLineBytes;
        this.lineEnd = lineEnd;
    }

    /// The defaults, in `charset`.
    public static TextOptions of(Charset charset) {
        notNull(charset, "charset");
        return new TextOptions(charset, CodingErrorAction.REPORT, Gathered.DEFAULT_LIMIT, "\n");
    }

    /// Reads malformed bytes as U+FFFD, and writes what the charset lacks as its substitute, usually `?`.
    public TextOptions replacing() {
        return new TextOptions(charset, CodingErrorAction.REPLACE, maxLineBytes, lineEnd);
    }

    /// Reads lines of at most `maxLineBytes`, not counting their line ends. It can be as high as 1,000,000,000.
    /// With a multi-byte charset other than UTF-8, a line is measured as if it were in UTF-8.
    public TextOptions withMaxLineBytes(int maxLineBytes) {
        Gathered.validLimit(maxLineBytes, "maxLineBytes");
        return new TextOptions(charset, onError, maxLineBytes, lineEnd);
    }

    /// Writes lines with CR LF.
    public TextOptions withCrLf() {
        return new TextOptions(charset, onError, maxLineBytes, "\r\n");
    }

    boolean isUtf8() {
        return charset.equals(StandardCharsets.UTF_8);
    }

    /// Whether the bytes below 128 are always ASCII, and each line can be decoded by itself.
    boolean splitsAsBytes() {
        return isUtf8() || (charset.canEncode() && charset.newEncoder().maxBytesPerChar() == 1 && extendsAscii());
    }

    private boolean extendsAscii() {
        byte[] ascii = new byte[128];
        for (int value = 0; value < ascii.length; value++) {
            ascii[value] = (byte) value;
        }
        return new String(ascii, charset).equals(new String(ascii, StandardCharsets.US_ASCII));
    }

    /// For the uses that need the place of each line end in the input.
    void requireSplitsAsBytes() {
        if (!splitsAsBytes()) {
            throw new IllegalArgumentException(
                    "options must have UTF-8 or a single-byte extension of ASCII, but have " + charset);
        }
    }

    CharsetDecoder newDecoder() {
        return charset.newDecoder().onMalformedInput(onError).onUnmappableCharacter(onError);
    }

    CharsetEncoder newEncoder() {
        return charset.newEncoder().onMalformedInput(onError).onUnmappableCharacter(onError);
    }
}
