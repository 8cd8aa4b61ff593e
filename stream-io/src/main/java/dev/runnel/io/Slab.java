package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import java.nio.ByteBuffer;
/// Room for a codec to write in, from which the output is taken without a copy. What was taken is never written again.

final class Slab {
    private ByteBuffer buffer = ByteBuffer.allocate(256);
    private int taken;

    /// Where to write next. It may be too small, and then it is time to [#take] and [#renew].
    ByteBuffer room() {
        return buffer;
    }

    /// What has been written since the last call.
    Bytes take() {
        Bytes written = new Bytes(buffer.array(), taken, buffer.position() - taken);
        taken = buffer.position();
        return written;
    }

    /// Makes new room. It grows, so that a short stream stays cheap.
    void renew() {
        buffer = ByteBuffer.allocate(Math.min(4 * buffer.capacity(), Bytes.PIECE_SIZE));
        taken = 0;
    }

    /// Emits what has been written, if anything. False means that no more is wanted.
    boolean emit(Downstream<Bytes> out) {
        return buffer.position() == taken || out.emit(take());
    }
}
