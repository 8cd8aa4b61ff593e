package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;

import dev.runnel.Sink;
import dev.runnel.io.internal.Require;
import dev.runnel.runtime.Downstream;
import dev.runnel.runtime.SinkOperator;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Sinks that read the start of a stream of bytes and leave the rest, for [dev.runnel.Stream#peel] and
/// [Sink#flatMap].
public final class Header {
    private Header() {}

    /// The first `count` bytes. With fewer it fails with [EOFException].
    public static Sink<Bytes, Bytes> bytes(int count) {
        Require.between(0, Gathered.HIGHEST_LIMIT, count, "count");
        return count == 0 ? Sink.succeed(Bytes.empty()) : Sink.of(() -> new FirstBytes(count));
    }

    /// The first line, as [Text#lines()] reads it. After a CR it waits for one more byte, which may be an LF.
    /// Without any line it fails with [EOFException].
    public static Sink<Bytes, String> line() {
        return line(TextOptions.UTF_8);
    }

    /// As [#line()], with `options`, whose charset must be UTF-8 or a single-byte extension of ASCII.
    public static Sink<Bytes, String> line(TextOptions options) {
        notNull(options, "options").requireSplitsAsBytes();
        return Sink.of(() -> new FirstLine(new Lines(options)));
    }

    private static void leave(Bytes piece, int from, Downstream<Bytes> out) {
        if (from < piece.size()) {
            out.emit(piece.slice(from, piece.size()));
        }
        out.stop();
    }

    private static final class FirstBytes implements SinkOperator<Bytes, Bytes> {
        private final int count;
        private final Gathered held;
        private @Nullable Bytes header;

        FirstBytes(int count) {
            this.count = count;
            this.held = new Gathered(count);
        }

        @Override
        public void element(Bytes piece, Downstream<Bytes> out) {
            ByteBuffer input = piece.cursor();
            header = held.takeExactly(count, input);
            if (header != null) {
                leave(piece, input.position(), out);
            }
        }

        @Override
        public Bytes result() throws EOFException {
            if (header == null) {
                throw new EOFException("the input ends after " + held.size() + " of the " + count + " header bytes");
            }
            return header;
        }
    }

    private static final class FirstLine implements SinkOperator<Bytes, String> {
        private final Lines lines;

        /// If it is there and the sink has not stopped, it ended with a CR.
        private Optional<String> line = Optional.empty();

        FirstLine(Lines lines) {
            this.lines = lines;
        }

        @Override
        public void element(Bytes piece, Downstream<Bytes> out) throws IOException {
            int next = line.isEmpty() ? read(piece) : 0;
            if (line.isPresent() && next > 0 && piece.get(next - 1) == '\n') {
                leave(piece, next, out);
            } else if (next < piece.size()) {
                leave(piece, piece.get(next) == '\n' ? next + 1 : next, out);
            }
        }

        @Override
        public String result() throws IOException {
            return (line.isPresent() ? line : lines.last())
                    .orElseThrow(() -> new EOFException("the input ends before its header line"));
        }

        /// Reads up to and with the first CR or LF, and returns the index after that.
        private int read(Bytes piece) throws IOException {
            int end = 0;
            while (end < piece.size() && !Lines.isLineEnd(piece.get(end))) {
                end++;
            }
            int next = Math.min(end + 1, piece.size());
            for (Bytes window : Windows.of(piece.slice(0, next))) {
                lines.split(window, found -> {
                    line = Optional.of(found);
                    return false;
                });
            }
            return next;
        }
    }
}
