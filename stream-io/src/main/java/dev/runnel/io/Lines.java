package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Splits bytes into lines first, and decodes each whole line after. The bytes of CR and LF occur in no other character
/// of its charsets, so a character that is cut in two needs no care.
final class Lines implements Operator<Bytes, String> {
    private static final Bytes UTF_8_MARK = Bytes.utf8("\uFEFF");

    private final TextOptions options;
    private final long startOffset;
    private final LineSearch search = new LineSearch();

    /// What earlier windows had of the current line.
    private final Gathered held;

    // Made for the first line that is not ASCII.
    private @Nullable CharsetDecoder decoder;
    private @Nullable CharBuffer reused;

    private long lineNumber = 1;

    /// The offset of the current line in the whole input.
    private long lineOffset;

    /// The last byte was a CR, so an LF now belongs to the same line end.
    private boolean afterCr;

    Lines(TextOptions options) {
        this(options, 0, (byte) 0);
    }

    /// Starts at `offset` of an input, where the byte before was `previous`.
    Lines(TextOptions options, long offset, byte previous) {
        this.options = options;
        this.held = new Gathered(options.maxLineBytes);
        this.startOffset = offset;
        this.lineOffset = offset;
        this.afterCr = previous == '\r';
    }

    static boolean isLineEnd(int value) {
        return value == '\n' || value == '\r';
    }

    /// While a line is being emitted, the offset after it and the first byte of its line end.
    long offset() {
        return lineOffset;
    }

    @Override
    public void element(Bytes window, Downstream<String> out) throws IOException {
        split(window, out::emit);
    }

    @Override
    public void end(Downstream<String> out) throws IOException {
        last().ifPresent(out::emit);
    }

    /// Gives `wanted` each line that ends in `window`, until it returns false.
    void split(Bytes window, Predicate<String> wanted) throws IOException {
        byte[] array = window.array;
        int from = window.offset;
        int until = from + window.size();
        for (int end; (end = search.lineEnd(array, from, until)) < until; from = end + 1) {
            boolean endsCrLf = afterCr && end == from && array[end] == '\n';
            afterCr = array[end] == '\r';
            if (endsCrLf) {
                lineOffset++;
                continue;
            }
            String line;
            if (held.size() > 0) {
                line = gathered(held.takeWith(new Bytes(array, from, end - from)));
            } else {
                line = search.wasAscii() ? ascii(array, from, end - from) : decode(new Bytes(array, from, end - from));
            }
            lineOffset++;
            lineNumber++;
            if (!wanted.test(line)) {
                return;
            }
        }
        if (from < until) {
            afterCr = false;
            hold(new Bytes(array, from, until - from));
        }
    }

    /// The line that the input has ended in, if any.
    Optional<String> last() throws IOException {
        Bytes line = held.takeWith(Bytes.empty());
        return line.size() > markSize(line) ? Optional.of(gathered(line)) : Optional.empty();
    }

    private void hold(Bytes piece) throws IOException {
        held.add(piece);
        if (held.size() >= UTF_8_MARK.size()) { // until then it may turn out to be a mark, which does not count
            checkLimit(held.size() - markSize(held.peek()));
        }
    }

    private String gathered(Bytes line) throws IOException {
        return search.isAscii(line) ? ascii(line.array, line.offset, line.size()) : decode(line);
    }

    @SuppressWarnings("deprecation") // it is right for ASCII, and the only constructor that is a plain copy
    private String ascii(byte[] array, int from, int size) throws IOException {
        checkLimit(size);
        lineOffset += size;
        return new String(array, 0, from, size);
    }

    private String decode(Bytes bytes) throws IOException {
        int mark = markSize(bytes);
        int size = bytes.size() - mark;
        checkLimit(size);
        ByteBuffer input = ByteBuffer.wrap(bytes.array, bytes.offset + mark, size);
        CharBuffer text = roomFor(size);
        if (decoder == null) {
            decoder = options.newDecoder();
        }
        CoderResult result = decoder.reset().decode(input, text, true);
        if (result.isError()) {
            long at = lineOffset + input.position() - bytes.offset;
            throw Decoding.malformed(currentLine(), options.charset, input, result, at);
        }
        lineOffset += bytes.size();
        return new String(text.array(), 0, text.position());
    }

    /// In these charsets no byte gives more than one `char`. The room for a long line is not kept.
    private CharBuffer roomFor(int bytes) {
        if (bytes > Windows.SIZE) {
            return CharBuffer.allocate(bytes);
        }
        if (reused == null || bytes > reused.capacity()) {
            reused = CharBuffer.allocate(2 * bytes);
        }
        return reused.clear();
    }

    private int markSize(Bytes line) {
        int size = UTF_8_MARK.size();
        boolean marked = lineOffset == 0
                && options.isUtf8()
                && line.size() >= size
                && line.slice(0, size).equals(UTF_8_MARK);
        return marked ? size : 0;
    }

    private void checkLimit(int size) throws IOException {
        if (size > options.maxLineBytes) {
            throw new IOException(currentLine() + " is longer than the limit of " + options.maxLineBytes
                    + " bytes; raise it with TextOptions.withMaxLineBytes");
        }
    }

    private String currentLine() {
        return startOffset == 0 ? "line " + lineNumber : "the line at byte offset " + lineOffset;
    }
}
