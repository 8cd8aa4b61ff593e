package dev.runnel.io;

import static java.util.Objects.requireNonNull;

import dev.runnel.Stream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.function.Function;

/// Files as streams.
public final class FileStreams {
    private static final int READ_SIZE = 64 * 1024;

    private FileStreams() {}

    /// The content of a file, a named pipe or a device, read on demand in pieces of at most 64 KB. Each run opens it
    /// anew, and closes it however the run ends.
    ///
    /// A regular file is read on the consumer's thread. Anything else may keep a read waiting, so it is read on a
    /// thread of its own, and the wait can be cancelled. Opening a named pipe waits for a writer, and that cannot.
    ///
    /// It fails with a [FileSystemException] that names `path`, such as [java.nio.file.NoSuchFileException].
    public static Stream<Bytes> read(Path path) {
        requireNonNull(path, "path must not be null");
        return Stream.suspend(() -> Files.isRegularFile(path) ? pieces(path, Stream::repeatCallable) : waiting(path));
    }

    /// The JDK cannot wake a virtual thread that is reading a pipe, and whoever interrupts it hangs too. It does wake
    /// a platform thread when the channel closes, which here is before that thread is awaited.
    private static Stream<Bytes> waiting(Path path) {
        return Stream.using(
                () -> Executors.newSingleThreadExecutor(
                        Thread.ofPlatform().name("runnel-read").daemon().factory()),
                reader -> pieces(
                        path,
                        next -> Stream.repeatCallable(() -> reader.submit(next)).flatMap(Stream::fromFuture)));
    }

    private static Stream<Bytes> pieces(Path path, Function<Callable<Bytes>, Stream<Bytes>> repeat) {
        return Stream.using(() -> Files.newByteChannel(path), channel -> {
            byte[] buffer = new byte[READ_SIZE];
            return repeat.apply(() -> nextPiece(channel, buffer, path)).takeWhile(piece -> !piece.isEmpty());
        });
    }

    /// Empty only at the end.
    private static Bytes nextPiece(ReadableByteChannel channel, byte[] buffer, Path path) throws IOException {
        try {
            return Bytes.of(buffer, 0, Math.max(0, channel.read(ByteBuffer.wrap(buffer))));
        } catch (IOException e) {
            // The JDK names the file when opening fails, but not when reading does.
            String reason = Objects.requireNonNullElseGet(e.getMessage(), e::toString);
            throw (IOException) new FileSystemException(path.toString(), null, reason).initCause(e);
        }
    }
}
