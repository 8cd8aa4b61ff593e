package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import java.io.CharConversionException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.Locale;
import java.util.function.Function;

/// Runs a JDK encoder over each string and a suffix, and carries half a surrogate pair over to the next string.
final class Encoding implements Operator<String, Bytes> {
    private final CharsetEncoder encoder;
    private final boolean utf8;
    private final String suffix;
    private final Bytes utf8Suffix;
    private final CharBuffer input = CharBuffer.allocate(1024);
    private final Slab output = new Slab();

    /// The offset of `input` in the whole text.
    private long offset;

    Encoding(TextOptions options, String suffix) {
        this.encoder = options.newEncoder();
        this.utf8 = options.isUtf8();
        this.suffix = suffix;
        this.utf8Suffix = Bytes.utf8(suffix);
    }

    @Override
    public void element(String text, Downstream<Bytes> out) throws CharConversionException {
        if (utf8 && input.position() == 0 && !hasSurrogate(text)) {
            // This is faster than an encoder, but would hide half a pair behind a question mark.
            offset += text.length() + suffix.length();
            if ((text.isEmpty() || out.emit(Bytes.utf8(text))) && !suffix.isEmpty()) {
                out.emit(utf8Suffix);
            }
        } else if (add(text, out) && add(suffix, out) && encodeInput(out)) {
            output.emit(out);
        }
    }

    @Override
    public void end(Downstream<Bytes> out) throws CharConversionException {
        input.flip();
        if (run(room -> encoder.encode(input, room, true), out) && run(encoder::flush, out)) {
            output.emit(out);
        }
    }

    private static boolean hasSurrogate(String text) {
        for (int index = 0; index < text.length(); index++) {
            if (Character.isSurrogate(text.charAt(index))) {
                return true;
            }
        }
        return false;
    }

    private boolean add(String text, Downstream<Bytes> out) throws CharConversionException {
        for (int from = 0, count; from < text.length(); from += count) {
            if (!input.hasRemaining() && !encodeInput(out)) {
                return false;
            }
            count = Math.min(input.remaining(), text.length() - from);
            text.getChars(from, from + count, input.array(), input.position());
            input.position(input.position() + count);
        }
        return true;
    }

    private boolean encodeInput(Downstream<Bytes> out) throws CharConversionException {
        input.flip();
        boolean wanted = run(room -> encoder.encode(input, room, false), out);
        offset += input.position();
        input.compact();
        return wanted;
    }

    private boolean run(Function<ByteBuffer, CoderResult> step, Downstream<Bytes> out) throws CharConversionException {
        while (true) {
            CoderResult result = step.apply(output.room());
            if (result.isUnderflow()) {
                return true;
            }
            if (!output.emit(out)) {
                return false;
            }
            if (result.isError()) {
                throw unwritable();
            }
            output.renew();
        }
    }

    private CharConversionException unwritable() {
        int found = Character.codePointAt(input, 0);
        String remedy = Character.getType(found) == Character.SURROGATE
                ? "it is half a character, so look for where the text was cut"
                : "choose a charset that has it with TextOptions.of(charset)";
        return new CharConversionException(String.format(
                Locale.ROOT,
                "cannot write U+%04X at character offset %d in %s; %s, or allow replacing()",
                found,
                offset + input.position(),
                encoder.charset(),
                remedy));
    }
}
