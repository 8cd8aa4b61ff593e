package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Pipeline;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;

/// Bytes as text, and text as bytes: in UTF-8, unless [TextOptions] say otherwise. No result depends on how the input
/// is cut.
///
/// Malformed input fails with a [java.io.CharConversionException] that says where, after the text before it.
public final class Text {
    private Text() {}

    /// The text of the bytes, in pieces of whole characters. A leading byte order mark is dropped, and line ends
    /// are kept as they are.
    public static Pipeline<Bytes, String> decode() {
        return decode(TextOptions.UTF_8);
    }

    /// As [#decode()], with `options`.
    public static Pipeline<Bytes, String> decode(TextOptions options) {
        notNull(options, "options");
        return Windows.into(() -> new Decoding(options)).andThen(Pipeline.of(WithoutMark::new));
    }

    /// The lines of the text, without their line ends. A line ends at LF, CR LF, CR or the end of the input, and a
    /// leading byte order mark is dropped. If upstream fails, the line that it left unfinished is not emitted.
    ///
    /// A line of more than 16 MB fails with an [java.io.IOException].
    public static Pipeline<Bytes, String> lines() {
        return lines(TextOptions.UTF_8);
    }

    /// As [#lines()], with `options`.
    public static Pipeline<Bytes, String> lines(TextOptions options) {
        if (notNull(options, "options").splitsAsBytes()) {
            return Windows.into(() -> new Lines(options));
        }
        return Windows.into(() -> new Decoding(options))
                .andThen(encode(TextOptions.UTF_8.replacing()))
                .andThen(lines(TextOptions.UTF_8.withMaxLineBytes(options.maxLineBytes)));
    }

    /// The bytes of the text. Each string is passed on at once.
    public static Pipeline<String, Bytes> encode() {
        return encode(TextOptions.UTF_8);
    }

    /// As [#encode()], with `options`.
    public static Pipeline<String, Bytes> encode(TextOptions options) {
        return encoding(requireEncoder(options), "");
    }

    /// The reverse of [#lines()]: the bytes of each string, and an LF after each. Line ends inside a string are
    /// written as they are.
    public static Pipeline<String, Bytes> unlines() {
        return unlines(TextOptions.UTF_8);
    }

    /// As [#unlines()], with `options`.
    public static Pipeline<String, Bytes> unlines(TextOptions options) {
        return encoding(requireEncoder(options), options.lineEnd);
    }

    private static Pipeline<String, Bytes> encoding(TextOptions options, String suffix) {
        return Pipeline.of(() -> options.isUtf8() ? new Utf8Encoding(options, suffix) : new Encoding(options, suffix));
    }

    private static TextOptions requireEncoder(TextOptions options) {
        if (!notNull(options, "options").charset.canEncode()) {
            throw new IllegalArgumentException("options have " + options.charset + ", which can only be decoded");
        }
        return options;
    }

    private static final class WithoutMark implements Operator<String, String> {
        private boolean started;

        @Override
        public void element(String piece, Downstream<String> out) {
            String text = !started && piece.startsWith("\uFEFF") ? piece.substring(1) : piece;
            started = true;
            if (!text.isEmpty()) {
                out.emit(text);
            }
        }
    }
}
