package dev.runnel.io;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Objects;

/// A channel whose failures name its file. The JDK does that when opening fails, but not later.
record OpenFile(FileChannel channel, Path name) implements Closeable {
    static OpenFile open(Path path, OpenOption... options) throws IOException {
        return new OpenFile(FileChannel.open(path, options), path);
    }

    /// Reads at most `most` bytes into `buffer`, and returns how many: 0 only at the end, or if none were asked
    /// for.
    int read(byte[] buffer, long most) throws IOException {
        ByteBuffer room = ByteBuffer.wrap(buffer, 0, (int) Math.min(buffer.length, most));
        return Math.max(0, named(() -> channel.read(room)));
    }

    void seek(long offset) throws IOException {
        named(() -> channel.position(offset));
    }

    int write(ByteBuffer bytes) throws IOException {
        int count = bytes.remaining();
        while (bytes.hasRemaining()) {
            named(() -> channel.write(bytes));
        }
        return count;
    }

    /// Waits until what was written is on the disk.
    void force() throws IOException {
        named(() -> {
            channel.force(true);
            return channel;
        });
    }

    /// Closing it leaves this file open.
    OutputStream output() {
        return new BlockOutput() {
            @Override
            public void write(byte[] array, int from, int count) throws IOException {
                OpenFile.this.write(ByteBuffer.wrap(array, from, count));
            }
        };
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private interface Call<A> {
        A make() throws IOException;
    }

    private <A> A named(Call<A> call) throws IOException {
        try {
            return call.make();
        } catch (IOException e) {
            String reason = Objects.requireNonNullElseGet(e.getMessage(), e::toString);
            throw (IOException) new FileSystemException(name.toString(), null, reason).initCause(e);
        }
    }
}
