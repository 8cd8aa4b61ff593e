package dev.runnel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import java.io.CharConversionException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;

/// Splits bytes into lines first, and decodes each whole line after. In UTF-8 the bytes of CR and LF occur in no other
/// character, so a character that is cut in two needs no care, and both steps run on the JDK's vectorized code.
final class Lines implements Operator<Bytes, String> {
    private static final int WINDOW = 16 * 1024;
    private static final byte[] NOTHING = {};
    private static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final byte[] UTF_16LE_MARK = {(byte) 0xFF, (byte) 0xFE};
    private static final byte[] UTF_16BE_MARK = {(byte) 0xFE, (byte) 0xFF};

    private final int maxLineBytes;

    /// What earlier windows had of the current line.
    private byte[] held = NOTHING;

    private int heldSize;
    private long lineNumber = 1;

    /// The offset of the current line in the whole input.
    private long lineOffset;

    /// The last byte was a CR, so an LF now belongs to the same line end.
    private boolean afterCr;

    Lines(int maxLineBytes) {
        this.maxLineBytes = maxLineBytes;
    }

    /// The operator that goes before this one. A pulled stream queues the lines of one window, so that must be small.
    static void windows(Bytes bytes, Downstream<Bytes> out) {
        Iterable<Bytes> windows = () -> IntStream.range(0, Math.ceilDiv(bytes.size(), WINDOW))
                .map(index -> index * WINDOW)
                .mapToObj(from -> bytes.slice(from, from + Math.min(WINDOW, bytes.size() - from)))
                .iterator();
        if (bytes.size() > WINDOW) {
            out.emitAll(windows);
        } else {
            out.emit(bytes);
        }
    }

    @Override
    public void element(Bytes window, Downstream<String> out) throws IOException {
        // The JDK has a vectorized search for strings but none for arrays. In Latin-1 each byte is one character.
        String view = new String(window.array, window.offset, window.size(), ISO_8859_1);
        int size = view.length();
        int from = 0;
        int cr = find(view, '\r', 0);
        int lf = find(view, '\n', 0);
        for (int end = Math.min(cr, lf); end < size; end = Math.min(cr, lf)) {
            boolean endsCrLf = afterCr && lf == from;
            if (!endsCrLf) {
                if (!out.emit(complete(window.array, window.offset + from, end - from))) {
                    return;
                }
                lineNumber++;
            }
            lineOffset++;
            from = end + 1;
            afterCr = end == cr;
            if (afterCr) {
                cr = find(view, '\r', from);
            } else {
                lf = find(view, '\n', from);
            }
        }
        if (from < size) {
            afterCr = false;
            hold(window.array, window.offset + from, size - from);
        }
    }

    @Override
    public void end(Downstream<String> out) throws IOException {
        if (heldSize > markSize(held, 0, heldSize)) {
            out.emit(decode(held, 0, heldSize));
        }
    }

    private static int find(String view, char wanted, int from) {
        int index = view.indexOf(wanted, from);
        return index < 0 ? view.length() : index;
    }

    /// The line that ends with the given bytes.
    private String complete(byte[] array, int from, int size) throws IOException {
        if (heldSize == 0) {
            return decode(array, from, size);
        }
        hold(array, from, size);
        String line = decode(held, 0, heldSize);
        heldSize = 0;
        held = held.length > WINDOW ? NOTHING : held;
        return line;
    }

    private void hold(byte[] array, int from, int size) throws IOException {
        int total = heldSize + size;
        if (total > held.length) {
            // Doubling keeps the time linear, and stopping at the limit keeps a hopeless line from filling the heap.
            held = Arrays.copyOf(held, (int) Math.min(2L * total, maxLineBytes + 2L * WINDOW));
        }
        System.arraycopy(array, from, held, heldSize, size);
        heldSize = total;
        if (total >= UTF_8_MARK.length) { // until then it may turn out to be a mark, which does not count
            checkLimit(total - markSize(held, 0, total));
        }
    }

    private String decode(byte[] array, int from, int size) throws IOException {
        int mark = markSize(array, from, size);
        checkLimit(size - mark);
        String line = new String(array, from + mark, size - mark, UTF_8);
        // This constructor is the fastest decoder, but replaces what is malformed. A strict one tells if it did.
        if (line.indexOf('\uFFFD') >= 0) {
            checkWellFormed(array, from, size);
        }
        lineOffset += size;
        return line;
    }

    private int markSize(byte[] array, int from, int size) {
        return inputStartsWith(UTF_8_MARK, array, from, size) ? UTF_8_MARK.length : 0;
    }

    private boolean inputStartsWith(byte[] mark, byte[] array, int from, int size) {
        return lineOffset == 0
                && size >= mark.length
                && Arrays.equals(array, from, from + mark.length, mark, 0, mark.length);
    }

    private void checkLimit(int size) throws IOException {
        if (size > maxLineBytes) {
            throw new IOException("line " + lineNumber + " is longer than the limit of " + maxLineBytes
                    + " bytes; raise it with Text.lines(maxLineBytes)");
        }
    }

    private void checkWellFormed(byte[] array, int from, int size) throws CharConversionException {
        ByteBuffer line = ByteBuffer.wrap(array, from, size);
        CoderResult result = UTF_8.newDecoder().decode(line, CharBuffer.allocate(size), true);
        if (!result.isError()) {
            return;
        }
        int at = line.position();
        String found =
                inputStartsWith(UTF_16LE_MARK, array, from, size) || inputStartsWith(UTF_16BE_MARK, array, from, size)
                        ? "a UTF-16 byte order mark"
                        : HexFormat.ofDelimiter(" ")
                                .withPrefix("0x")
                                .withUpperCase()
                                .formatHex(array, at, at + result.length());
        throw new CharConversionException("line " + lineNumber + " is not UTF-8: found " + found + " at byte offset "
                + (lineOffset + at - from) + "; save the text as UTF-8, or convert it with a tool such as iconv");
    }
}
