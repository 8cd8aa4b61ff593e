package dev.runnel.io;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// An immutable sequence of bytes, equal to any other with the same content. Slices share their parent's storage and
/// cost O(1).
public final class Bytes {
    private static final int MOST_SHOWN = 32;

    // The decoders of this package read the storage in place. Nothing writes to it.
    final byte[] array;
    final int offset;
    private final int size;

    private Bytes(byte[] array, int offset, int size) {
        this.array = array;
        this.offset = offset;
        this.size = size;
    }

    /// A copy of `array`.
    public static Bytes of(byte[] array) {
        return of(requireNonNull(array, "array must not be null"), 0, array.length);
    }

    /// A copy of `array` from index `from` up to but without `until`.
    public static Bytes of(byte[] array, int from, int until) {
        Objects.checkFromToIndex(from, until, requireNonNull(array, "array must not be null").length);
        return new Bytes(Arrays.copyOfRange(array, from, until), 0, until - from);
    }

    /// `text` in UTF-8.
    public static Bytes utf8(String text) {
        byte[] encoded = requireNonNull(text, "text must not be null").getBytes(StandardCharsets.UTF_8);
        return new Bytes(encoded, 0, encoded.length);
    }

    /// The number of bytes.
    public int size() {
        return size;
    }

    /// Whether there are no bytes.
    public boolean isEmpty() {
        return size == 0;
    }

    /// The byte at `index`.
    public byte get(int index) {
        return array[offset + Objects.checkIndex(index, size)];
    }

    /// The bytes from index `from` up to but without `until`.
    public Bytes slice(int from, int until) {
        Objects.checkFromToIndex(from, until, size);
        return new Bytes(array, offset + from, until - from);
    }

    /// The bytes in a new array.
    public byte[] toArray() {
        return Arrays.copyOfRange(array, offset, offset + size);
    }

    /// A read-only view, for channels, digests and decoders. Nothing is copied.
    public ByteBuffer asByteBuffer() {
        return ByteBuffer.wrap(array, offset, size).slice().asReadOnlyBuffer();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes that
                && Arrays.equals(array, offset, offset + size, that.array, that.offset, that.offset + that.size);
    }

    @Override
    public int hashCode() {
        return asByteBuffer().hashCode();
    }

    /// The size and the first bytes in hexadecimal, as in `Bytes[2: 68 69]`.
    @Override
    public String toString() {
        String shown = HexFormat.ofDelimiter(" ").formatHex(array, offset, offset + Math.min(size, MOST_SHOWN));
        return "Bytes[" + size + (isEmpty() ? "" : ": ") + shown + (size > MOST_SHOWN ? " ...]" : "]");
    }
}
