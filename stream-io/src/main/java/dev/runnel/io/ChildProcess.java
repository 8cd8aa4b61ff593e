package dev.runnel.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnel.Stream;
import dev.runnel.runtime.Chunk;
import dev.runnel.runtime.Output;
import dev.runnel.runtime.Take;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/// One run of a [Command].
///
/// Nothing wakes a thread that is blocked on a pipe, so each pipe has a platform thread of its own, and the run waits
/// only on queues, where it can be interrupted. The child is *running*, and then *closed*: from then on the readers
/// discard what they read, so neither they nor a process that is shutting down can block. A thread ends with its
/// pipe. One whose pipe is held open by a process that has left the tree is abandoned.
final class ChildProcess implements AutoCloseable {
    private static final int QUEUED_PIECES = 16;
    private static final int TAIL_SIZE = 4096;

    /// How long the pipes of a process that is gone get to close.
    private static final Duration LINGER = Duration.ofSeconds(1);

    private final String program;
    private final Duration grace;
    private final Process process;
    private final List<Thread> readers = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Take<Command.Event>> output = new ArrayBlockingQueue<>(QUEUED_PIECES);

    /// Nothing stands for the end.
    private final BlockingQueue<Optional<Bytes>> input = new ArrayBlockingQueue<>(QUEUED_PIECES);

    private volatile @Nullable Thread writer;
    private volatile boolean inputRefused;
    private volatile boolean closed;
    private volatile byte[] stderrTail = {};

    ChildProcess(ProcessBuilder builder, Duration grace) throws IOException {
        this.program = builder.command().getFirst();
        this.grace = grace;
        this.process = builder.start();
    }

    void closeInput() throws IOException {
        process.getOutputStream().close();
    }

    /// Run for its effect: it hands `source` to the process, for as long as that reads.
    Stream<?> feed(Stream<Bytes> source) {
        writer = start("stdin", this::writeInput);
        return source.map(Optional::of)
                .concat(Stream.of(Optional.<Bytes>empty()))
                .tap(input::put)
                .takeWhile(_ -> !inputRefused);
    }

    /// Writes the events of the `wanted` kind, and then the exit.
    void writeEvents(Class<? extends Command.Event> wanted, IntPredicate accepted, Output<Command.Event> out)
            throws Exception {
        boolean stdout = wanted.isAssignableFrom(Command.Stdout.class);
        boolean stderr = wanted.isAssignableFrom(Command.Stderr.class);
        readers.add(start("stdout", () -> read(process.getInputStream(), Command.Stdout::new, stdout)));
        readers.add(start("stderr", () -> read(process.getErrorStream(), this::noteStderr, stderr)));
        for (int open = stdout && stderr ? 2 : 1; open > 0; ) {
            if (output.isEmpty()) {
                out.idle();
            }
            switch (output.take()) {
                case Take.Elements<Command.Event>(var events) -> out.writeAll(events);
                case Take.Failure<Command.Event>(var cause) -> throw cause;
                case Take.End<Command.Event> _ -> open--;
            }
        }
        out.idle();
        int code = process.waitFor();
        if (code != 0 && !accepted.test(code)) {
            awaitEnd(readers, LINGER, System.nanoTime());
            throw new ProcessExitException(program, code, new String(stderrTail, UTF_8));
        }
        out.write(new Command.Exited(code));
    }

    @Override
    public void close() throws IOException {
        Futures.finish(this::shutDown);
    }

    private void shutDown() throws InterruptedException {
        closed = true;
        output.clear();
        try {
            terminate();
        } finally {
            // Only now, or the process could take the end of an input that failed for a complete one.
            Optional.ofNullable(writer).ifPresent(Thread::interrupt);
        }
        long gone = System.nanoTime();
        awaitEnd(readers, LINGER, gone);
        awaitEnd(Optional.ofNullable(writer).stream().toList(), LINGER, gone);
    }

    /// Parents are signalled first, so that a script cannot go on to its next command. The signals go through
    /// handles, because `Process.destroy` also closes the pipes, and would wait for a blocked write.
    private void terminate() throws InterruptedException {
        if (!process.isAlive()) {
            return;
        }
        List<ProcessHandle> tree = withDescendants(List.of(process.toHandle()));
        tree.forEach(ProcessHandle::destroy);
        try {
            long asked = System.nanoTime();
            if (process.waitFor(grace)) {
                awaitEnd(readers, grace, asked); // only a child can be awaited; the others close the pipes as they go
            }
        } finally {
            withDescendants(tree).forEach(ProcessHandle::destroyForcibly);
        }
        process.waitFor();
    }

    private static List<ProcessHandle> withDescendants(List<ProcessHandle> roots) {
        Set<ProcessHandle> tree = new LinkedHashSet<>();
        for (ProcessHandle root : roots) {
            if (root.isAlive() && tree.add(root)) {
                root.descendants().forEach(tree::add);
            }
        }
        return List.copyOf(tree);
    }

    /// In real time, since that is what a process lives in.
    private static void awaitEnd(List<Thread> threads, Duration limit, long since) throws InterruptedException {
        for (Thread thread : threads) {
            thread.join(limit.minusNanos(System.nanoTime() - since));
        }
    }

    private void read(InputStream pipe, Function<Bytes, Command.Event> toEvent, boolean wanted)
            throws InterruptedException {
        Take<Command.Event> ending = new Take.End<>();
        try (pipe) {
            byte[] buffer = new byte[Bytes.PIECE_SIZE];
            for (int size = pipe.read(buffer); size >= 0; size = pipe.read(buffer)) {
                Command.Event event = toEvent.apply(Bytes.of(buffer, 0, size));
                if (wanted && !closed) {
                    output.put(new Take.Elements<>(Chunk.of(event)));
                }
            }
        } catch (IOException | OutOfMemoryError e) {
            ending = new Take.Failure<>(new IOException("reading from " + program + " failed", e));
        }
        if (wanted && !closed) {
            output.put(ending);
        }
    }

    private Command.Event noteStderr(Bytes piece) {
        byte[] before = stderrTail;
        int added = Math.min(piece.size(), TAIL_SIZE);
        int kept = Math.min(before.length, TAIL_SIZE - added);
        stderrTail = ByteBuffer.allocate(kept + added)
                .put(before, before.length - kept, kept)
                .put(piece.slice(piece.size() - added, piece.size()).asByteBuffer())
                .array();
        return new Command.Stderr(piece);
    }

    private void writeInput() throws InterruptedException {
        try (OutputStream pipe = process.getOutputStream()) {
            for (Optional<Bytes> next = input.take(); next.isPresent(); next = input.take()) {
                pipe.write(next.get().array, next.get().offset, next.get().size());
                if (input.isEmpty()) {
                    pipe.flush();
                }
            }
        } catch (IOException _) {
            // The process has stopped reading, as `head` does. Its exit code tells whether that is a failure.
            inputRefused = true;
            input.clear();
        }
    }

    private interface PipeWork {
        void run() throws InterruptedException;
    }

    private static Thread start(String pipe, PipeWork work) {
        return Thread.ofPlatform().name("runnel-" + pipe).daemon().start(() -> {
            try {
                work.run();
            } catch (InterruptedException _) {
                // The child is closed.
            }
        });
    }
}
