package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Pipeline;
import dev.runnel.Stream;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.Operator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// Follows a file by its name as it grows, through rotation and truncation. It is immutable: each method returns a
/// changed copy.
///
/// Its streams have no end of their own. [dev.runnel.runtime.Running#stop] and `haltWhen` end them, also while the
/// file is quiet. The file must exist when a run starts; later it may be missing for any time.
///
/// When the name leads to another file that has content, the old file is read to its end and the new one from its
/// start. A file that has shrunk, or whose first 1,024 bytes have changed, is read from its start again.
public final class Tail {
    private static final Duration DEFAULT_PERIOD = Duration.ofMillis(100);

    private final Path path;

    /// Null for the end of the file.
    private final @Nullable Position start;

    private final Duration period;

    private Tail(Path path, @Nullable Position start, Duration period) {
        this.path = path;
        this.start = start;
        this.period = period;
    }

    /// A place in a file: two numbers to store, and to give to [#from] later.
    ///
    /// @param offset how many bytes come before it
    /// @param fingerprint the CRC-32 of the first 1,024 of those bytes, which tells if it is the same file
    public record Position(long offset, long fingerprint) {
        /// The start of any file.
        public static final Position START = new Position(0, 0);

        /// Refuses a negative offset.
        public Position {
            Require.notNegative(offset, "offset");
        }
    }

    /// Something that was read, and the position from which to resume after it.
    public record Entry<A>(A value, Position next) {}

    /// Follows the regular file at `path` from its start, and looks for more every 100 ms.
    public static Tail of(Path path) {
        return new Tail(notNull(path, "path"), Position.START, DEFAULT_PERIOD);
    }

    /// Starts at `position`, or at the start if the file has been rotated or truncated since.
    public Tail from(Position position) {
        return new Tail(path, notNull(position, "position"), period);
    }

    /// Skips what the file has when a run starts. A line that is unfinished then is read whole.
    public Tail fromEnd() {
        return new Tail(path, null, period);
    }

    /// Looks for more once in every `interval`.
    public Tail withPollInterval(Duration interval) {
        return new Tail(path, start, Require.positive(interval, "interval"));
    }

    /// The bytes as they are written, in pieces of at most 16 KB.
    public Stream<Entry<Bytes>> bytes() {
        return pieces(_ -> true).map(piece -> new Entry<>(piece.bytes(), piece.positionAt(piece.end())));
    }

    /// The lines, as [Text#lines()] reads them. An unfinished line waits for its end, or until its file is rotated
    /// or truncated. A stop leaves it to the run that resumes.
    public Stream<Entry<String>> lines() {
        return lines(TextOptions.UTF_8);
    }

    /// As [#lines()], with `options`, whose charset must be UTF-8 or a single-byte extension of ASCII.
    public Stream<Entry<String>> lines(TextOptions options) {
        notNull(options, "options").requireSplitsAsBytes();
        return pieces(Lines::isLineEnd).via(Pipeline.of(() -> new LinesOfEachFile(options)));
    }

    private Stream<Follower.Piece> pieces(IntPredicate endsEntry) {
        return Stream.using(() -> new Follower(path), follower -> {
            if (start == null) {
                follower.skipToLast(endsEntry);
            } else {
                follower.skipTo(start);
            }
            return Stream.tick(period)
                    .flatMap(_ -> Stream.<Follower.Piece>repeatUntilNull(follower::next))
                    .stoppable();
        });
    }

    private static final class LinesOfEachFile implements Operator<Follower.Piece, Entry<String>> {
        private final TextOptions options;
        private Lines lines;
        private Follower.@Nullable Piece last;

        LinesOfEachFile(TextOptions options) {
            this.options = options;
            this.lines = new Lines(options);
        }

        @Override
        public void element(Follower.Piece piece, Downstream<Entry<String>> out) throws IOException {
            if (last == null || piece.offset() == 0) {
                Optional<String> unfinished = lines.last();
                if (last != null && unfinished.isPresent() && !emit(unfinished.get(), last, out)) {
                    return;
                }
                lines = new Lines(options, piece.offset(), piece.previous());
            }
            last = piece;
            lines.split(piece.bytes(), line -> emit(line, piece, out));
        }

        private boolean emit(String line, Follower.Piece from, Downstream<Entry<String>> out) {
            return out.emit(new Entry<>(line, from.positionAt(lines.offset())));
        }
    }
}
