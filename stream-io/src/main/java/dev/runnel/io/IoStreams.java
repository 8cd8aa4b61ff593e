package dev.runnel.io;

import static dev.runnel.io.internal.Require.notNull;
import static java.util.Objects.requireNonNull;

import dev.runnel.Pipeline;
import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.CloseableIterator;
import dev.runnel.runtime.Output;
import dev.runnel.runtime.Scope;
import dev.runnel.runtime.function.ThrowingBiConsumer;
import dev.runnel.runtime.function.ThrowingConsumer;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/// Bridges to and from `InputStream` and `OutputStream`, and the standard streams.
///
/// Whoever opens a stream closes it. [#read] and [#write] open theirs in each run, and close it however the run ends;
/// on cancellation they do so at once, which ends a blocked call. A *borrowed* stream is never closed, so a call that
/// is blocked on it ends only if it heeds an interrupt.
///
/// The sinks buffer 64 KB, flush whenever upstream waits, ends or fails, and end with the number of bytes.
public final class IoStreams {
    private IoStreams() {}

    /// The content of the input stream that `open` returns, read on demand in pieces of at most 64 KB.
    public static Stream<Bytes> read(Callable<? extends InputStream> open) {
        notNull(open, "open");
        return Stream.unwrapScoped(scope -> readBorrowed(own(scope, open.call())));
    }

    /// As [#read], but `in` stays open. What was read and not consumed downstream is not put back.
    public static Stream<Bytes> readBorrowed(InputStream in) {
        notNull(in, "in");
        return Stream.suspend(() -> {
            byte[] buffer = new byte[Bytes.PIECE_SIZE];
            return waitingFor(() -> nextPiece(in, buffer));
        });
    }

    /// Writes to the output stream that `open` returns.
    public static Sink<Bytes, Long> write(Callable<? extends OutputStream> open) {
        notNull(open, "open");
        return Sink.unwrapScoped(scope -> writeBorrowed(own(scope, open.call())));
    }

    /// As [#write], but `out` stays open.
    public static Sink<Bytes, Long> writeBorrowed(OutputStream out) {
        notNull(out, "out");
        return Sink.unwrapScoped(_ -> Writing.to(Writing.buffered(out)));
    }

    /// A run of `bytes` as an input stream, for one thread at a time. The caller must close it. A failure is thrown
    /// as it is if it is an [IOException], and otherwise as the cause of one.
    public static InputStream toInputStream(Stream<Bytes> bytes) {
        CloseableIterator<Bytes> pieces = notNull(bytes, "bytes").iterator();
        return new StreamInput(() -> pieces.hasNext() ? pieces.next() : null, pieces::close);
    }

    /// A parser that wants an input stream, as a pipeline: `body` reads the bytes from it, and writes what it
    /// finds. It runs as the body of [Pipeline#generate] does, and need not close the input stream.
    ///
    /// A failure upstream unwinds `body` as a stop does, and fails the stream as it is. So a parser can neither
    /// wrap it nor take it for the end. If `body` returns early, the rest of the input is not read.
    public static <A> Pipeline<Bytes, A> parse(ThrowingBiConsumer<? super InputStream, ? super Output<A>> body) {
        notNull(body, "body");
        Pipeline<Bytes, Bytes> input = Pipeline.of(() -> (piece, out) -> out.emit(piece));
        Pipeline<Bytes, A> parser = Pipeline.generate((in, out) -> body.accept(new StreamInput(in, () -> {}), out));
        return Pipeline.fromChannel(input.toChannel().<Chunk<A>, @Nullable Void>pipeToOrFail(parser.toChannel()));
    }

    /// What `body` writes to an output stream, from its own thread and until it returns. It runs as the body of
    /// [Stream#generate] does. Up to 64 KB are buffered until it flushes, closes, returns or throws.
    public static Stream<Bytes> fromOutputStream(ThrowingConsumer<? super OutputStream> body) {
        notNull(body, "body");
        return Stream.generate(out -> {
            try (OutputStream buffered = Writing.buffered(new BlockOutput() {
                @Override
                public void write(byte[] array, int from, int count) {
                    out.write(Bytes.of(array, from, from + count));
                }

                @Override
                public void flush() {
                    out.idle();
                }
            })) {
                body.accept(buffered);
            }
        });
    }

    /// Standard input, which stays open. A wait can be cancelled. That leaves one read behind on a daemon thread,
    /// and the next run gets its bytes.
    public static Stream<Bytes> stdin() {
        return waitingFor(StandardInput::next);
    }

    /// Writes to `System.out`, which stays open. It fails if that does, as when the reader of a pipe has left.
    public static Sink<Bytes, Long> stdout() {
        return Sink.unwrapScoped(_ -> writeBorrowed(checked(System.out, "standard output")));
    }

    /// As [#stdout], for `System.err`.
    public static Sink<Bytes, Long> stderr() {
        return Sink.unwrapScoped(_ -> writeBorrowed(checked(System.err, "standard error")));
    }

    /// The results of `next` until an empty one. Any call may wait, so downstream flushes before each.
    static Stream<Bytes> waitingFor(Callable<Bytes> next) {
        return Stream.generate(out -> {
            while (true) {
                out.idle();
                Bytes piece = next.call();
                if (piece.isEmpty()) {
                    return;
                }
                out.write(piece);
            }
        });
    }

    /// Empty only at the end.
    static Bytes nextPiece(InputStream in, byte[] buffer) throws IOException {
        int count;
        do {
            count = in.read(buffer);
        } while (count == 0);
        return Bytes.of(buffer, 0, Math.max(0, count));
    }

    /// Closes `stream` once. A cancellation does it on a new thread, because `close` may wait for the lock of a
    /// blocked call, which only the interrupt that follows will end.
    private static <C extends Closeable> C own(Scope scope, C stream) throws Exception {
        requireNonNull(stream, "open returned null");
        FutureTask<C> closing = new FutureTask<>(() -> {
            stream.close();
            return stream;
        });
        scope.onExit(_ -> {
            closing.run();
            if (closing.isDone()) {
                Futures.await(closing);
            } else {
                Futures.finish(() -> Futures.await(closing));
            }
        });
        scope.onCancel(() -> Thread.startVirtualThread(closing));
        return stream;
    }

    /// A `PrintStream` keeps its failures to itself.
    private static OutputStream checked(PrintStream target, String name) {
        return new BlockOutput() {
            @Override
            public void write(byte[] array, int from, int count) throws IOException {
                target.write(array, from, count);
                if (target.checkError()) {
                    throw new IOException(
                            "cannot write to " + name + "; its reader may have left, or its disk be full");
                }
            }
        };
    }
}
