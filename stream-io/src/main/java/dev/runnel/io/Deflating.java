package dev.runnel.io;

import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Exit;
import dev.runnel.runtime.Operator;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.function.BooleanSupplier;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import org.jspecify.annotations.Nullable;

/// Writes one gzip member around the JDK's deflater.
final class Deflating implements Operator<Bytes, Bytes> {
    /// The magic number, the deflate method, no flags, no time, and an unknown system.
    private static final byte[] HEADER = HexFormat.of().parseHex("1f8b08000000000000ff");

    private final Deflater deflater;
    private final CRC32 checksum = new CRC32();
    private final Slab output = new Slab();
    private boolean unflushed;

    Deflating(int level) {
        this.deflater = new Deflater(level, /* nowrap= */ true);
        output.room().put(HEADER);
    }

    @Override
    public void element(Bytes piece, Downstream<Bytes> out) {
        if (!piece.isEmpty()) {
            unflushed = true;
            checksum.update(piece.array, piece.offset, piece.size());
            deflater.setInput(piece.array, piece.offset, piece.size());
            deflate(Deflater.NO_FLUSH, deflater::needsInput, out);
        }
    }

    @Override
    public void idle(Downstream<Bytes> out) {
        if (unflushed) {
            unflushed = false;
            deflate(Deflater.SYNC_FLUSH, () -> output.room().hasRemaining(), out);
        }
    }

    @Override
    public void beforeFailure(Downstream<Bytes> out) {
        idle(out);
    }

    @Override
    public void end(Downstream<Bytes> out) {
        deflater.finish();
        if (deflate(Deflater.NO_FLUSH, deflater::finished, out)) {
            out.emit(Bytes.of(ByteBuffer.allocate(8)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt((int) checksum.getValue())
                    .putInt((int) deflater.getBytesRead())
                    .array()));
        }
    }

    @Override
    public void close(Exit<@Nullable Void> exit) {
        deflater.close();
    }

    private boolean deflate(int flush, BooleanSupplier done, Downstream<Bytes> out) {
        do {
            if (!output.room().hasRemaining()) {
                output.renew();
            }
            deflater.deflate(output.room(), flush);
            if (!output.emit(out)) {
                return false;
            }
        } while (!done.getAsBoolean());
        return true;
    }
}
