package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import java.io.EOFException;
import java.io.IOException;

/// Numbers the frames of a run, so that a failure can say which one is at fault.
final class FrameCount {
    final int limit;
    private long current = 1;

    FrameCount(int limit) {
        this.limit = limit;
    }

    boolean emit(Bytes frame, Downstream<Bytes> out) {
        current++;
        return out.emit(frame);
    }

    /// `size` is unsigned.
    void checkLimit(long size) throws IOException {
        if (Long.compareUnsigned(size, limit) > 0) {
            throw refused("is longer than the limit of " + limit + " bytes; raise it with Framing.withMaxFrameBytes");
        }
    }

    IOException refused(String reason) {
        return new IOException("frame " + current + " " + reason);
    }

    EOFException truncated(int arrived, int wanted, String what) {
        return new EOFException("frame " + current + " is truncated: the input ends after " + arrived + " of the "
                + wanted + " bytes of its " + what);
    }
}
