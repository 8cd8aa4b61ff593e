package dev.runnel.io;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/// Reads whatever is new under a name, without waiting.
final class Follower implements Closeable {
    private static final int HEAD_SIZE = 1024;

    /// Bytes from `offset` on, the byte before them, and the file's first bytes up to their end.
    record Piece(Bytes bytes, long offset, byte previous, Bytes head) {
        long end() {
            return offset + bytes.size();
        }

        Tail.Position positionAt(long at) {
            return position(head, at);
        }
    }

    private record Opened(OpenFile file, Object identity) {}

    private final Path path;
    private final byte[] buffer = new byte[Windows.SIZE];
    private Opened current;
    private long offset;
    private byte previous;

    /// The file's first bytes, up to `offset`. While they stay the same, it has not been truncated and filled
    /// again.
    private Bytes head = Bytes.empty();

    Follower(Path path) throws IOException {
        this.path = path;
        this.current = open(path);
    }

    /// Stays at the start, unless `position` is one of this file.
    void skipTo(Tail.Position position) throws IOException {
        moveTo(position.offset());
        if (!position(head, offset).equals(position)) {
            moveTo(0);
        }
    }

    /// Goes to just after the last byte for which `wanted` holds.
    void skipToLast(IntPredicate wanted) throws IOException {
        for (long until = current.file.channel().size(), from; until > 0; until = from) {
            from = Math.max(0, until - buffer.length);
            Bytes window = readAt(from, until - from);
            for (int index = window.size() - 1; index >= 0; index--) {
                if (wanted.test(window.get(index))) {
                    moveTo(from + index + 1);
                    return;
                }
            }
        }
    }

    /// Null if nothing is new.
    @Nullable
    Piece next() throws IOException {
        Piece piece = read();
        if (piece != null || !isReplaced()) {
            return piece;
        }
        // The writer has moved on, but may have added to the old file since it was read.
        piece = read();
        return piece != null || !reopen() ? piece : read();
    }

    @Override
    public void close() throws IOException {
        current.file.close();
    }

    private @Nullable Piece read() throws IOException {
        while (true) {
            Bytes bytes = readAt(offset, buffer.length);
            long end = offset + bytes.size();
            // Checked after the read, so that bytes from the middle of new content are never passed on.
            Bytes headNow = headUpTo(end);
            boolean same = current.file.channel().size() >= end
                    && headNow.size() == Math.min(end, HEAD_SIZE)
                    && headNow.slice(0, head.size()).equals(head);
            if (same) {
                return bytes.isEmpty() ? null : advance(new Piece(bytes, offset, previous, headNow));
            }
            moveTo(0);
        }
    }

    private Piece advance(Piece piece) {
        offset = piece.end();
        previous = piece.bytes.get(piece.bytes.size() - 1);
        head = piece.head;
        return piece;
    }

    /// Goes to the start instead, if the file is too short.
    private void moveTo(long wanted) throws IOException {
        Bytes before = wanted == 0 || wanted > current.file.channel().size() ? Bytes.empty() : readAt(wanted - 1, 1);
        offset = before.isEmpty() ? 0 : wanted;
        previous = before.isEmpty() ? 0 : before.get(0);
        head = headUpTo(offset);
    }

    /// An empty successor does not count: until the writer has been told of it, it goes on with the old file.
    private boolean isReplaced() throws IOException {
        try {
            BasicFileAttributes named = attributes(path);
            return named.size() > 0 && !identity(named).equals(current.identity);
        } catch (NoSuchFileException _) {
            return false;
        }
    }

    private boolean reopen() throws IOException {
        Opened old = current;
        try {
            current = open(path);
        } catch (NoSuchFileException _) {
            return false;
        }
        old.file.close();
        moveTo(0);
        return true;
    }

    private Bytes headUpTo(long end) throws IOException {
        return readAt(0, Math.min(end, HEAD_SIZE));
    }

    private Bytes readAt(long from, long most) throws IOException {
        current.file.seek(from);
        return Bytes.of(buffer, 0, current.file.read(buffer, most));
    }

    /// A channel cannot tell which file it is, so the name must lead to the same one before and after opening.
    private static Opened open(Path path) throws IOException {
        while (true) {
            Object identity = identity(attributes(path));
            OpenFile file = OpenFile.open(path);
            boolean same = false;
            try {
                same = identity.equals(identity(attributes(path)));
                if (same) {
                    return new Opened(file, identity);
                }
            } finally {
                if (!same) {
                    file.close();
                }
            }
        }
    }

    private static BasicFileAttributes attributes(Path path) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
        if (!attributes.isRegularFile()) {
            throw new FileSystemException(path.toString(), null, "only a regular file can be followed");
        }
        return attributes;
    }

    /// Windows has no file keys.
    private static Object identity(BasicFileAttributes attributes) {
        return Objects.requireNonNullElseGet(attributes.fileKey(), attributes::creationTime);
    }

    private static Tail.Position position(Bytes head, long offset) {
        CRC32 fingerprint = new CRC32();
        fingerprint.update(head.array, head.offset, (int) Math.min(offset, head.size()));
        return new Tail.Position(offset, fingerprint.getValue());
    }
}
