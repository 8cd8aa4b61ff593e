package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import java.io.CharConversionException;
import org.jspecify.annotations.Nullable;

/// Encodes each string and an ASCII suffix as one piece. That is faster than an encoder and needs no buffers, but would
/// hide half a surrogate pair behind a question mark: so text with surrogates goes to an [Encoding].
final class Utf8Encoding implements Operator<String, Bytes> {
    private final TextOptions options;
    private final String suffix;
    private @Nullable Encoding careful;

    /// Characters that `careful` has not been told of.
    private long skipped;

    Utf8Encoding(TextOptions options, String suffix) {
        this.options = options;
        this.suffix = suffix;
    }

    @Override
    public void element(String text, Downstream<Bytes> out) throws CharConversionException {
        int bound = characterBound(text);
        if ((careful != null && careful.isMidCharacter()) || (bound >= Character.MIN_SURROGATE && hasSurrogate(text))) {
            if (careful == null) {
                careful = new Encoding(options, suffix);
            }
            careful.skip(skipped);
            skipped = 0;
            careful.element(text, out);
        } else if (!(text.isEmpty() && suffix.isEmpty())) {
            skipped += text.length() + suffix.length();
            out.emit(bound < 0x80 ? ascii(text) : Bytes.utf8(text.concat(suffix)));
        }
    }

    @Override
    public void end(Downstream<Bytes> out) throws CharConversionException {
        if (careful != null) {
            careful.end(out);
        }
    }

    @SuppressWarnings("deprecation") // it is right for ASCII, and the only way to copy into an array of ours
    private Bytes ascii(String text) {
        byte[] array = new byte[text.length() + suffix.length()];
        text.getBytes(0, text.length(), array, 0);
        for (int index = 0; index < suffix.length(); index++) {
            array[text.length() + index] = (byte) suffix.charAt(index);
        }
        return new Bytes(array, 0, array.length);
    }

    /// No character of `text` is above it, and it is ASCII if they all are.
    private static int characterBound(String text) {
        int bits = 0;
        for (int index = 0; index < text.length(); index++) {
            bits |= text.charAt(index);
        }
        return bits;
    }

    private static boolean hasSurrogate(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index))) {
                return true;
            }
        }
        return false;
    }
}
