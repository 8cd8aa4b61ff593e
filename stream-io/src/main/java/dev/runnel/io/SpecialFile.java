package dev.runnel.io;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/// A named pipe or a device, whose calls may wait. The JDK cannot wake a virtual thread from them, and whoever
/// interrupts it hangs too. So a platform thread makes them, and the run waits for its results.
///
/// It is *opening*, then *open*. Closing the channel ends a read or a write. A wait to open ends only when the pipe
/// gets another end, so closing supplies one. Where it cannot, the thread is left behind, and closes what it opens.
final class SpecialFile implements AutoCloseable {
    private static final int TYPE_BITS = 0xF000;
    private static final int PIPE_TYPE = 0x1000;
    private static final int LINGER_SECONDS = 1;

    private final ExecutorService thread = Executors.newSingleThreadExecutor(
            Thread.ofPlatform().name("runnel-pipe").daemon().factory());
    private final Path path;
    private final Future<OpenFile> opening;

    SpecialFile(Path path, OpenOption... options) {
        this.path = path;
        this.opening = thread.submit(() -> OpenFile.open(path, options));
    }

    static boolean isAt(Path path) {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    /// The file, to be used only in what is given to [#submit].
    OpenFile awaitOpen() throws IOException {
        return Futures.await(opening);
    }

    <A> Future<A> submit(Callable<A> call) {
        return thread.submit(call);
    }

    @Override
    public void close() throws IOException {
        if (opening.isDone()) {
            try (thread) {
                closeIfOpen();
            }
            return;
        }
        var _ = thread.submit(this::closeIfOpen);
        thread.shutdown();
        try (FileChannel _ = otherEnd()) {
            Futures.finish(() -> thread.awaitTermination(LINGER_SECONDS, TimeUnit.SECONDS));
        }
    }

    private boolean closeIfOpen() throws IOException {
        boolean open = opening.state() == Future.State.SUCCESS;
        if (open) {
            opening.resultNow().close();
        }
        return open;
    }

    /// To open a pipe for both directions never waits. For a device it might.
    private @Nullable FileChannel otherEnd() {
        try {
            boolean pipe =
                    Files.getAttribute(path, "unix:mode") instanceof Integer mode && (mode & TYPE_BITS) == PIPE_TYPE;
            return pipe ? FileChannel.open(path, READ, WRITE) : null;
        } catch (IOException | UnsupportedOperationException _) {
            return null;
        }
    }
}
