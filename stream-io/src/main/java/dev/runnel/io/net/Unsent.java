package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayDeque;
import java.util.Arrays;

/// Bytes on their way out. Small pieces are copied together, so that they leave in one write; large ones are kept as
/// they are.
final class Unsent {
    /// The most that is gathered, and the most in one write: the JDK copies each into native memory of its size.
    static final int BATCH = 128 * 1024;

    private static final int LARGE = BATCH / 4;
    private static final byte[] NOTHING = {};

    /// These go before what is being gathered.
    private final ArrayDeque<ByteBuffer> sealed = new ArrayDeque<>(1);

    private final int expected;
    private byte[] gathered = NOTHING;
    private int count;

    private long size;

    /// Gathering starts with room for `expected` bytes.
    Unsent(int expected) {
        this.expected = expected;
    }

    long size() {
        return size;
    }

    void add(Bytes piece) {
        if (piece.size() >= LARGE) {
            seal();
            sealed.add(piece.asByteBuffer());
        } else {
            if (piece.size() > gathered.length - count) {
                grow(piece.size());
            }
            piece.copyTo(gathered, count);
            count += piece.size();
        }
        size += piece.size();
    }

    /// Writes what `channel` takes without blocking, and tells how much that was.
    long writeTo(WritableByteChannel channel) throws IOException {
        seal();
        long before = size;
        for (ByteBuffer next; (next = sealed.peek()) != null; ) {
            int limit = next.limit();
            size -= channel.write(next.limit(next.position() + Math.min(next.remaining(), BATCH)));
            boolean full = next.hasRemaining();
            if (!next.limit(limit).hasRemaining()) {
                sealed.remove();
            } else if (full) {
                break;
            }
        }
        return before - size;
    }

    private void grow(int needed) {
        if (count >= BATCH) {
            seal();
        }
        int ahead = count == 0 ? expected : Math.clamp(4L * count, 256, BATCH + LARGE);
        gathered = Arrays.copyOf(gathered, Math.max(count + needed, ahead));
    }

    private void seal() {
        if (count > 0) {
            sealed.add(ByteBuffer.wrap(gathered, 0, count));
            count = 0;
        }
        gathered = NOTHING;
    }
}
