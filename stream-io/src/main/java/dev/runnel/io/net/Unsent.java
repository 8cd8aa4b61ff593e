package dev.runnel.io.net;

import dev.runnel.io.Bytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayDeque;
import java.util.Arrays;

/// Bytes on their way out. Small pieces are copied together, so that they leave in one write; large ones are kept as
/// they are. While it is empty it holds no buffer.
final class Unsent {
    /// The most that is gathered, and the most in one write: the JDK copies each into native memory of its size.
    static final int BATCH = 64 * 1024;

    private static final int LARGE = BATCH / 4;
    private static final byte[] NOTHING = {};

    /// These go before what is being gathered.
    private final ArrayDeque<ByteBuffer> sealed = new ArrayDeque<>(1);

    private byte[] gathered = NOTHING;
    private int count;

    /// The next batch is likely to be as large as the last.
    private int lastCount;

    private long size;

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

    void clear() {
        seal();
        sealed.clear();
        size = 0;
    }

    private void grow(int needed) {
        if (count >= BATCH) {
            seal();
        }
        gathered = Arrays.copyOf(
                gathered, Math.max(count + needed, Math.min(Math.max(2 * count, lastCount), BATCH + LARGE)));
    }

    private void seal() {
        if (count > 0) {
            sealed.add(ByteBuffer.wrap(gathered, 0, count));
            lastCount = count;
            count = 0;
        }
        gathered = NOTHING;
    }
}
