package dev.runnel.io;

import dev.runnel.io.internal.Require;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The pieces that have arrived of one line or frame. Doubling keeps the time linear, however small they are.
final class Gathered {
    static final int DEFAULT_LIMIT = 16 * 1024 * 1024;

    /// A Java string may not be able to hold more.
    static final int HIGHEST_LIMIT = 1_000_000_000;

    private static final byte[] NOTHING = {};

    private final int limit;
    private byte[] array = NOTHING;
    private int size;

    /// Doubling stops at `limit`, so that a hopeless input does not fill the heap. To enforce it is up to the
    /// caller.
    Gathered(int limit) {
        this.limit = limit;
    }

    static int validLimit(int limit, String name) {
        return Require.between(1, HIGHEST_LIMIT, limit, name);
    }

    int size() {
        return size;
    }

    void add(Bytes piece) {
        int total = size + piece.size();
        if (total > array.length) {
            array = Arrays.copyOf(array, Math.max(total, (int) Math.min(2L * array.length, limit + Windows.SIZE)));
        }
        System.arraycopy(piece.array, piece.offset, array, size, piece.size());
        size = total;
    }

    Bytes peek() {
        return new Bytes(array, 0, size);
    }

    /// Reads from a [Bytes#cursor] until there are `count` bytes. Null if that needs more input.
    @Nullable
    Bytes takeExactly(int count, ByteBuffer input) {
        int missing = count - size;
        Bytes piece =
                new Bytes(input.array(), input.arrayOffset() + input.position(), Math.min(missing, input.remaining()));
        input.position(input.position() + piece.size());
        if (piece.size() == missing) {
            return takeWith(piece);
        }
        add(piece);
        return null;
    }

    /// All that was gathered and then `last`. It starts afresh.
    Bytes takeWith(Bytes last) {
        if (size == 0) {
            return last;
        }
        add(last);
        Bytes whole = peek();
        array = NOTHING;
        size = 0;
        return whole;
    }
}
