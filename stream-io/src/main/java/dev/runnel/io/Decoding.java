package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import java.io.CharConversionException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.function.Function;

/// Runs a JDK decoder, and carries a character that is cut in two over to the next window.
final class Decoding implements Operator<Bytes, String> {
    private final CharsetDecoder decoder;
    private ByteBuffer input = ByteBuffer.allocate(0);

    /// The offset of `input` in the whole input.
    private long offset;

    Decoding(TextOptions options) {
        this.decoder = options.newDecoder();
    }

    @Override
    public void element(Bytes window, Downstream<String> out) throws CharConversionException {
        offset += input.position();
        input = ByteBuffer.allocate(input.remaining() + window.size())
                .put(input)
                .put(window.array, window.offset, window.size())
                .flip();
        run(text -> decoder.decode(input, text, false), out);
    }

    @Override
    public void end(Downstream<String> out) throws CharConversionException {
        if (run(text -> decoder.decode(input, text, true), out)) {
            run(decoder::flush, out);
        }
    }

    private boolean run(Function<CharBuffer, CoderResult> step, Downstream<String> out) throws CharConversionException {
        CoderResult result;
        do {
            CharBuffer text = CharBuffer.allocate(input.remaining() + 8);
            result = step.apply(text);
            if (text.position() > 0 && !out.emit(text.flip().toString())) {
                return false;
            }
        } while (result.isOverflow());
        if (result.isError()) {
            throw malformed("the input", decoder.charset(), input, result, offset + input.position());
        }
        return true;
    }

    /// The failure for a decoder that has stopped with `error` at the position of `input`, which is at `offset`.
    static CharConversionException malformed(
            String what, Charset charset, ByteBuffer input, CoderResult error, long offset) {
        byte[] found = new byte[error.length()];
        input.get(input.position(), found);
        // Neither byte occurs in UTF-8, and they are how a byte order mark of UTF-16 starts.
        boolean utf16 = offset == 0 && (found[0] & 0xFE) == 0xFE && charset.equals(StandardCharsets.UTF_8);
        String remedy = utf16
                ? "it looks like UTF-16, so read it with TextOptions.of(StandardCharsets.UTF_16) or save it as UTF-8"
                : "save it as " + charset + ", name its charset with TextOptions.of(charset), or allow replacing()";
        return new CharConversionException(what + " is not " + charset + ": found "
                + HexFormat.ofDelimiter(" ").withPrefix("0x").withUpperCase().formatHex(found)
                + " at byte offset " + offset + "; " + remedy);
    }
}
