package dev.runnel.io;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Finds line ends eight bytes at a time, and notes on the way whether a line is plain ASCII.
final class LineSearch {
    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long EACH_BYTE = 0x0101_0101_0101_0101L;
    private static final long HIGH_BITS = 0x8080_8080_8080_8080L;

    /// The bits of all the bytes that the last search looked at.
    private long seen;

    /// The index of the first CR or LF from `from` on, or `until`.
    int lineEnd(byte[] array, int from, int until) {
        int at = skipPlain(array, from, until);
        if (at < until && Lines.isLineEnd(array[at])) {
            seen = 0;
            return at;
        }
        return lineEndInAnyText(array, at, until);
    }

    /// Passes whole words up to the first byte that is below 14, as CR and LF are, or is not ASCII. That one test
    /// is all that most lines need.
    private static int skipPlain(byte[] array, int from, int until) {
        int at = from;
        for (; at <= until - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(array, at);
            long found = ((word - ('\r' + 1) * EACH_BYTE) | word) & HIGH_BITS;
            if (found != 0) {
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        return at;
    }

    private int lineEndInAnyText(byte[] array, int from, int until) {
        long bits = 0;
        int at = from;
        for (; at <= until - Long.BYTES; at += Long.BYTES) {
            long word = (long) WORDS.get(array, at);
            bits |= word;
            long found = (firstZero(word ^ ('\n' * EACH_BYTE)) | firstZero(word ^ ('\r' * EACH_BYTE))) & HIGH_BITS;
            if (found != 0) {
                seen = bits;
                return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
            }
        }
        for (; at < until && !Lines.isLineEnd(array[at]); at++) {
            bits |= array[at];
        }
        seen = bits;
        return at;
    }

    /// True only if all before the last line end found was ASCII. It may be false for what came just after.
    boolean wasAscii() {
        return (seen & HIGH_BITS) == 0;
    }

    /// Whether `line`, which has no line end in it, is ASCII.
    boolean isAscii(Bytes line) {
        lineEnd(line.array, line.offset, line.offset + line.size());
        return wasAscii();
    }

    /// Sets the high bit of the lowest byte that is zero, and of none below it.
    private static long firstZero(long word) {
        return (word - EACH_BYTE) & ~word;
    }
}
