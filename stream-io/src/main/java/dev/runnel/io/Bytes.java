package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// An immutable sequence of bytes, equal to any other with the same content. Slices share their parent's storage and
/// cost O(1).
public final class Bytes {
    /// The most that this package reads at once, except from a large file.
    static final int PIECE_SIZE = 64 * 1024;
    /// For a large file, fewer system calls make up for the copies through the heap.
    static final int LARGE_PIECE_SIZE = 2 * PIECE_SIZE;

    private static final int MOST_SHOWN = 32;
    private static final Bytes EMPTY = new Bytes(new byte[0], 0, 0);

    // The decoders of this package read the storage in place. Nothing writes to it.
    final byte[] array;
    final int offset;
    private final int size;

    /// Takes over that part of `array`, which must not change any more.
    Bytes(byte[] array, int offset, int size) {
        this.array = array;
        this.offset = offset;
        this.size = size;
    }

    /// No bytes.
    public static Bytes empty() {
        return EMPTY;
    }

    /// A copy of `array`.
    public static Bytes of(byte[] array) {
        return of(notNull(array, "array"), 0, array.length);
    }

    /// A copy of `array` from index `from` up to but without `until`.
    public static Bytes of(byte[] array, int from, int until) {
        Objects.checkFromToIndex(from, until, notNull(array, "array").length);
        return new Bytes(Arrays.copyOfRange(array, from, until), 0, until - from);
    }

    /// A copy of what remains in `buffer`, whose position does not move.
    public static Bytes of(ByteBuffer buffer) {
        byte[] copy = new byte[notNull(buffer, "buffer").remaining()];
        buffer.get(buffer.position(), copy);
        return new Bytes(copy, 0, copy.length);
    }

    /// `text` in UTF-8.
    public static Bytes utf8(String text) {
        byte[] encoded = notNull(text, "text").getBytes(StandardCharsets.UTF_8);
        return new Bytes(encoded, 0, encoded.length);
    }

    /// A copy of `pieces`, one after another.
    public static Bytes concat(List<Bytes> pieces) {
        notNull(pieces, "pieces");
        ByteBuffer joined = ByteBuffer.allocate(
                Math.toIntExact(pieces.stream().mapToLong(Bytes::size).sum()));
        pieces.forEach(piece -> joined.put(piece.array, piece.offset, piece.size));
        return new Bytes(joined.array(), 0, joined.capacity());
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

    /// Copies the bytes into `target`, from index `at` on.
    public void copyTo(byte[] target, int at) {
        System.arraycopy(array, offset, notNull(target, "target"), at, size);
    }

    /// Two lowercase hexadecimal digits for each byte.
    public String toHex() {
        return HexFormat.of().formatHex(array, offset, offset + size);
    }

    /// A read-only view, for channels, digests and decoders. Nothing is copied.
    public ByteBuffer asByteBuffer() {
        return cursor().asReadOnlyBuffer();
    }

    /// A view with the array in reach, which the JDK's codecs read faster. Nothing may write to it.
    ByteBuffer cursor() {
        return ByteBuffer.wrap(array, offset, size).slice();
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
