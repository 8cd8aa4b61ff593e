package dev.runnel.io.net;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/// Native buffers, lent for one read that does not block. So there are only as many as threads that read at once, and
/// a waiting connection has none.
final class ReadBuffers {
    static final int SIZE = 128 * 1024;

    private static final Queue<ByteBuffer> FREE = new ConcurrentLinkedQueue<>();

    private ReadBuffers() {}

    static ByteBuffer borrow() {
        ByteBuffer free = FREE.poll();
        return free == null ? ByteBuffer.allocateDirect(SIZE) : free.clear();
    }

    static void giveBack(ByteBuffer buffer) {
        FREE.add(buffer.order(ByteOrder.BIG_ENDIAN));
    }
}
