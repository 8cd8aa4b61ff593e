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
    private final String suffix;
    private final CharBuffer input = CharBuffer.allocate(1024);
    private final Slab output = new Slab();

    /// The offset of `input` in the whole text.
    private long offset;

    Encoding(TextOptions options, String suffix) {
        this.encoder = options.newEncoder();
        this.suffix = suffix;
    }

    @Override
    public void element(String text, Downstream<Bytes> out) throws CharConversionException {
        if (add(text, out) && add(suffix, out) && encodeInput(out)) {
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

    /// Whether it holds half a pair.
    boolean isMidCharacter() {
        return input.position() > 0;
    }

    /// Counts `characters` that were written without it, for the offsets in its messages.
    void skip(long characters) {
        offset += characters;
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
