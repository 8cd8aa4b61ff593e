package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Pipeline;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.Operator;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.function.Function;

/// A way to mark where messages begin and end in a stream of bytes. It is immutable, and works in both directions.
///
/// A frame may have 16 MB, not counting its delimiter or prefix. A longer one fails with an [IOException] as soon as
/// that is known. If upstream fails, the frame that it left unfinished is not emitted.
public final class Framing {
    private static final int LONGEST_DELIMITER = 1024;

    private final Function<FrameCount, Codec> codec;
    private final int maxFrameBytes;

    private Framing(Function<FrameCount, Codec> codec, int maxFrameBytes) {
        this.codec = codec;
        this.maxFrameBytes = maxFrameBytes;
    }

    /// One run of a framing, in either direction.
    interface Codec extends Operator<Bytes, Bytes> {
        /// The frame with its delimiter or prefix.
        Bytes encode(Bytes frame) throws IOException;
    }

    /// Each frame is followed by `delimiter`, which has from 1 to 1,024 bytes. What follows the last delimiter is a
    /// frame too, unless it is empty.
    public static Framing delimiter(Bytes delimiter) {
        notNull(delimiter, "delimiter");
        Require.between(1, LONGEST_DELIMITER, delimiter.size(), "the size of delimiter");
        return new Framing(frames -> new DelimitedFrames(delimiter, frames), Gathered.DEFAULT_LIMIT);
    }

    /// Each frame has `size` bytes, which is also the limit. Input that ends inside one fails with
    /// [java.io.EOFException].
    public static Framing fixedSize(int size) {
        Gathered.validLimit(size, "size");
        return new Framing(frames -> new FixedFrames(size, frames), size);
    }

    /// Each frame follows its length, an unsigned big-endian number of `prefixBytes` bytes, from 1 to 8. The length
    /// does not count the prefix. Input that ends inside a prefix or a frame fails with
    /// [java.io.EOFException].
    public static Framing lengthPrefix(int prefixBytes) {
        return lengthPrefix(prefixBytes, ByteOrder.BIG_ENDIAN);
    }

    /// As [#lengthPrefix(int)], in the given byte order.
    public static Framing lengthPrefix(int prefixBytes, ByteOrder order) {
        Require.between(1, Long.BYTES, prefixBytes, "prefixBytes");
        notNull(order, "order");
        return new Framing(frames -> new PrefixedFrames(prefixBytes, order, frames), Gathered.DEFAULT_LIMIT);
    }

    /// The same with another limit, which can be as high as 1,000,000,000.
    public Framing withMaxFrameBytes(int maxFrameBytes) {
        return new Framing(codec, Gathered.validLimit(maxFrameBytes, "maxFrameBytes"));
    }

    /// From bytes, however they are cut, to one element for each frame. A frame may be a slice of the input.
    public Pipeline<Bytes, Bytes> decode() {
        return Windows.into(() -> codec.apply(new FrameCount(maxFrameBytes)));
    }

    /// The reverse of [#decode], one element for each frame. A frame that would not be read back as it is, because
    /// of its size or a delimiter in it, fails with an [IOException].
    public Pipeline<Bytes, Bytes> encode() {
        return Pipeline.of(() -> {
            FrameCount frames = new FrameCount(maxFrameBytes);
            Codec encoder = codec.apply(frames);
            return (frame, out) -> {
                frames.checkLimit(frame.size());
                frames.emit(encoder.encode(frame), out);
            };
        });
    }
}
