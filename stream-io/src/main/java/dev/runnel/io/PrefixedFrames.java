package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/// Cuts frames that follow their lengths. Memory is taken as bytes arrive, not when a prefix announces them.
final class PrefixedFrames implements Framing.Codec {
    private static final int UNKNOWN = -1;

    private final int prefixBytes;
    private final ByteOrder order;
    private final FrameCount frames;
    private final Gathered held;

    /// Of the current frame, once its prefix is complete.
    private int size = UNKNOWN;

    PrefixedFrames(int prefixBytes, ByteOrder order, FrameCount frames) {
        this.prefixBytes = prefixBytes;
        this.order = order;
        this.frames = frames;
        this.held = new Gathered(frames.limit);
    }

    @Override
    public void element(Bytes window, Downstream<Bytes> out) throws IOException {
        ByteBuffer input = window.cursor();
        for (Bytes part; (part = held.takeExactly(size == UNKNOWN ? prefixBytes : size, input)) != null; ) {
            if (size == UNKNOWN) {
                size = sizeIn(part);
            } else {
                size = UNKNOWN;
                if (!frames.emit(part, out)) {
                    return;
                }
            }
        }
    }

    @Override
    public void end(Downstream<Bytes> out) throws EOFException {
        if (size != UNKNOWN) {
            throw frames.truncated(held.size(), size, "content");
        }
        if (held.size() > 0) {
            throw frames.truncated(held.size(), prefixBytes, "prefix");
        }
    }

    @Override
    public Bytes encode(Bytes frame) throws IOException {
        if (Integer.SIZE - Integer.numberOfLeadingZeros(frame.size()) > Byte.SIZE * prefixBytes) {
            throw frames.refused("has " + frame.size() + " bytes, too many for a " + prefixBytes + "-byte prefix");
        }
        byte[] prefix = new byte[prefixBytes];
        for (int index = 0; index < prefixBytes; index++) {
            prefix[index] = (byte) ((long) frame.size() >>> shift(index));
        }
        return Bytes.concat(List.of(Bytes.of(prefix), frame));
    }

    private int sizeIn(Bytes prefix) throws IOException {
        long announced = 0;
        for (int index = 0; index < prefixBytes; index++) {
            announced |= (prefix.get(index) & 0xFFL) << shift(index);
        }
        frames.checkLimit(announced);
        return (int) announced;
    }

    private int shift(int index) {
        return Byte.SIZE * (order.equals(ByteOrder.LITTLE_ENDIAN) ? index : prefixBytes - 1 - index);
    }
}
