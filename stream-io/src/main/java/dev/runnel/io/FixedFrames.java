package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;

/// Cuts frames of one size.
final class FixedFrames implements Framing.Codec {
    private final int size;
    private final FrameCount frames;
    private final Gathered held;

    FixedFrames(int size, FrameCount frames) {
        this.size = size;
        this.frames = frames;
        this.held = new Gathered(size);
    }

    @Override
    public void element(Bytes window, Downstream<Bytes> out) throws IOException {
        ByteBuffer input = window.cursor();
        while (input.hasRemaining()) {
            frames.checkLimit(size);
            Bytes frame = held.takeExactly(size, input);
            if (frame == null || !frames.emit(frame, out)) {
                return;
            }
        }
    }

    @Override
    public void end(Downstream<Bytes> out) throws EOFException {
        if (held.size() > 0) {
            throw frames.truncated(held.size(), size, "content");
        }
    }

    @Override
    public Bytes encode(Bytes frame) throws IOException {
        if (frame.size() != size) {
            throw frames.refused("has " + frame.size() + " bytes instead of " + size);
        }
        return frame;
    }
}
