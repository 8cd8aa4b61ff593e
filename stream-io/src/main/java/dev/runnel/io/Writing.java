package dev.runnel.io;

import dev.runnel.Sink;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.SinkOperator;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/// Writes to a buffered stream, which it flushes whenever upstream waits, ends or fails. It does not close it.
final class Writing implements SinkOperator<Bytes, Long> {
    private final OutputStream target;
    private long written;
    private long flushed;

    private Writing(OutputStream target) {
        this.target = target;
    }

    static BufferedOutputStream buffered(OutputStream target) {
        return new BufferedOutputStream(target, Bytes.PIECE_SIZE) {
            @Override
            @SuppressWarnings(
                    "UnsynchronizedOverridesSynchronized") // one thread writes; the lock costs more than a line
            public void write(byte[] array, int from, int size) throws IOException {
                if (size < buf.length - count) {
                    System.arraycopy(array, from, buf, count, size);
                    count += size;
                } else {
                    super.write(array, from, size);
                }
            }
        };
    }

    static Sink<Bytes, Long> to(BufferedOutputStream target) {
        return Sink.of(() -> new Writing(target));
    }

    @Override
    public void element(Bytes piece, Downstream<Bytes> out) throws IOException {
        // The JDK copies each write into native memory of its size.
        for (int from = 0, count; from < piece.size(); from += count) {
            count = Math.min(Bytes.LARGE_PIECE_SIZE, piece.size() - from);
            target.write(piece.array, piece.offset + from, count);
        }
        written += piece.size();
    }

    @Override
    public void idle(Downstream<Bytes> out) throws IOException {
        if (flushed < written) {
            flushed = written;
            target.flush();
        }
    }

    @Override
    public void beforeFailure(Downstream<Bytes> out) throws IOException {
        idle(out);
    }

    @Override
    public void end(Downstream<Bytes> out) throws IOException {
        target.flush();
    }

    @Override
    public Long result() {
        return written;
    }
}
