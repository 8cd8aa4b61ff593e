package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.function.ThrowingPredicate;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;

/// Files as streams and sinks. Each run opens its file anew, and closes it however the run ends. A failure is a
/// [java.nio.file.FileSystemException] that names the path, such as [java.nio.file.NoSuchFileException].
///
/// A regular file is read and written on the run's own thread. A named pipe or a device may keep a call waiting, so it
/// gets a thread of its own, and the wait can be cancelled.
///
/// The sinks buffer 64 KB, and end with the number of bytes written. To follow a growing file, see [Tail].
public final class FileStreams {
    private static final long LARGE_FILE = 1024 * 1024;

    private FileStreams() {}

    /// The content of a file, a named pipe or a device, read on demand in pieces of at most 128 KB.
    public static Stream<Bytes> read(Path path) {
        return read(path, 0, Long.MAX_VALUE);
    }

    /// As [#read(Path)], for `length` bytes from `offset` on, or as many of them as there are. A pipe has no offset
    /// but 0.
    public static Stream<Bytes> read(Path path, long offset, long length) {
        notNull(path, "path");
        Require.notNegative(offset, "offset");
        Require.notNegative(length, "length");
        return Stream.unwrapScoped(scope -> {
            if (!SpecialFile.isAt(path)) {
                OpenFile file = scope.own(OpenFile.open(path));
                int size = file.channel().size() > LARGE_FILE ? Bytes.LARGE_PIECE_SIZE : Bytes.PIECE_SIZE;
                return Stream.repeatCallable(pieces(file, offset, length, size)).takeWhile(piece -> !piece.isEmpty());
            }
            SpecialFile special = scope.own(new SpecialFile(path));
            Callable<Bytes> next = pieces(special.awaitOpen(), offset, length, Bytes.PIECE_SIZE);
            return Stream.repeatCallable(() -> special.submit(next))
                    .flatMap(Stream::fromFuture)
                    .takeWhile(piece -> !piece.isEmpty());
        });
    }

    /// Creates or replaces a file, atomically: the new content appears, whole and on the disk, when the input has
    /// ended. After a failure or a cancellation before that, the old file is untouched and no temporary file
    /// remains.
    ///
    /// An existing file's permissions are kept, and its owner and group if the process may set them. A symbolic
    /// link is followed. A pipe, a device or a name such as `/dev/stdout` is written as by [#append].
    public static Sink<Bytes, Long> write(Path path) {
        notNull(path, "path");
        return Sink.unwrapScoped(scope -> {
            Optional<Path> target = Replacement.target(path);
            return target.isPresent() ? Replacement.start(scope, target.get(), path) : append(path);
        });
    }

    /// Adds to the end of a file, which is created if need be. Readers see the bytes whenever upstream waits, and
    /// those before a failure stay. It does not wait for the disk.
    public static Sink<Bytes, Long> append(Path path) {
        return inPlace(path, APPEND);
    }

    /// As [#append], but empties the file first. Unlike [#write] it is not atomic.
    public static Sink<Bytes, Long> overwrite(Path path) {
        return inPlace(path, TRUNCATE_EXISTING);
    }

    /// Everything below `folder`, depth first and in the order of the names, each folder before its entries. Links
    /// are emitted and not followed. A folder is listed when the walk enters it, and is not kept open.
    public static Stream<Path> walk(Path folder) {
        return walk(folder, _ -> true);
    }

    /// As [#walk(Path)], but an entry for which `include` does not hold is neither emitted nor entered.
    public static Stream<Path> walk(Path folder, ThrowingPredicate<? super Path> include) {
        notNull(folder, "folder");
        notNull(include, "include");
        return Stream.suspend(() -> {
                    try (var entries = Files.list(folder)) {
                        return Stream.fromIterable(entries.sorted().toList());
                    }
                })
                .filter(include)
                .flatMap(entry -> Stream.of(entry)
                        .concat(Stream.suspend(() ->
                                Files.isDirectory(entry, NOFOLLOW_LINKS) ? walk(entry, include) : Stream.empty())));
    }

    /// Its result is empty only at the end.
    private static Callable<Bytes> pieces(OpenFile file, long offset, long length, int size) throws IOException {
        if (offset > 0) {
            file.seek(offset);
        }
        return new Callable<>() {
            private byte[] buffer = new byte[(int) Math.min(size, length)];
            private long left = length;

            @Override
            public Bytes call() throws IOException {
                int count = file.read(buffer, left);
                left -= count;
                if (count < size) {
                    return Bytes.of(buffer, 0, count);
                }
                // To give a full buffer away is cheaper than to copy it.
                Bytes piece = new Bytes(buffer, 0, count);
                buffer = new byte[count];
                return piece;
            }
        };
    }

    private static Sink<Bytes, Long> inPlace(Path path, OpenOption mode) {
        notNull(path, "path");
        return Sink.unwrapScoped(scope -> {
            if (!SpecialFile.isAt(path)) {
                OpenFile file = scope.own(OpenFile.open(path, CREATE, WRITE, mode));
                return Writing.to(scope.own(Writing.buffered(file.output())));
            }
            SpecialFile special = scope.own(new SpecialFile(path, WRITE, mode));
            OpenFile file = special.awaitOpen();
            return IoStreams.writeBorrowed(new BlockOutput() {
                @Override
                public void write(byte[] array, int from, int count) throws IOException {
                    Futures.await(special.submit(() -> file.write(ByteBuffer.wrap(array, from, count))));
                }
            });
        });
    }
}
