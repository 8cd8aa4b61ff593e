package dev.runnel.io;

import dev.runnel.runtime.Input;
import dev.runnel.runtime.StreamException;
import dev.runnel.runtime.StreamInterruptedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Pieces of bytes as an input stream. A failure is repeated on every later read, so it never turns into an end.
final class StreamInput extends InputStream {
    private final Input<Bytes> pieces;
    private final Runnable release;
    private ByteBuffer current = ByteBuffer.allocate(0);
    private @Nullable IOException failure;

    StreamInput(Input<Bytes> pieces, Runnable release) {
        this.pieces = pieces;
        this.release = release;
    }

    @Override
    public int read() throws IOException {
        return fill() ? current.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] array, int from, int most) throws IOException {
        Objects.checkFromIndexSize(from, most, array.length);
        if (most > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(most, current.remaining());
        current.get(array, from, count);
        return count;
    }

    @Override
    public int available() {
        return current.remaining();
    }

    @Override
    public void close() throws IOException {
        current = ByteBuffer.allocate(0);
        failure = new IOException("the input stream is closed");
        try {
            release.run();
        } catch (RuntimeException e) {
            throw checked(e);
        }
    }

    private boolean fill() throws IOException {
        if (failure != null) {
            throw failure;
        }
        try {
            while (!current.hasRemaining()) {
                Bytes piece = pieces.read();
                if (piece == null) {
                    return false;
                }
                current = piece.asByteBuffer();
            }
            return true;
        } catch (Exception e) {
            failure = checked(e);
            throw failure;
        }
    }

    private static IOException checked(Exception thrown) {
        return switch (thrown instanceof StreamException ? Objects.requireNonNull(thrown.getCause()) : thrown) {
            case IOException cause -> cause;
            case StreamInterruptedException cause -> (IOException) new InterruptedIOException().initCause(cause);
            case Throwable cause -> new IOException(cause);
        };
    }
}
