package dev.runnel.bench.workload;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.runnel.io.FileStreams;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;

/// Copies a file that is in the page cache, beside a `FileChannel` loop with a buffer of 64 KB. The time is for each
/// kilobyte.
public abstract class FileCopy extends Workload {
    private static final int BUFFER_SIZE = 64 * 1024;

    final ByteBuffer direct = ByteBuffer.allocateDirect(BUFFER_SIZE);
    Path source = Path.of("");
    Path target = Path.of("");

    FileCopy() {
        super(1 / 1.2);
    }

    /// Into a new file, without waiting for the disk.
    public static class InPlace extends FileCopy {
        @Benchmark
        public long runnel() throws IOException {
            Files.delete(target);
            FileStreams.read(source).run(FileStreams.overwrite(target));
            return Files.size(target);
        }

        @Benchmark
        public long jdkHeap() throws IOException {
            return copyThrough(ByteBuffer.allocate(BUFFER_SIZE));
        }

        @Benchmark
        public long jdkDirect() throws IOException {
            return copyThrough(direct);
        }

        private long copyThrough(ByteBuffer buffer) throws IOException {
            Files.delete(target);
            try (FileChannel out = FileChannel.open(target, CREATE_NEW, WRITE)) {
                copy(buffer, out);
            }
            return Files.size(target);
        }
    }

    /// Into a temporary file that is forced to the disk and renamed.
    public static class Atomic extends FileCopy {
        @Benchmark
        public long runnel() throws IOException {
            FileStreams.read(source).run(FileStreams.write(target));
            return Files.size(target);
        }

        @Benchmark
        public long jdk() throws IOException {
            Path temporary = Path.of(target + ".tmp");
            try (FileChannel out = FileChannel.open(temporary, CREATE_NEW, WRITE)) {
                copy(direct, out);
                out.force(true);
            }
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            try (FileChannel folder = FileChannel.open(target.resolveSibling("."))) {
                folder.force(true);
            }
            return Files.size(target);
        }
    }

    @Override
    protected void prepare() throws IOException {
        byte[] content = new byte[Math.multiplyExact(size, 1024)];
        new Random(1).nextBytes(content);
        source = Files.write(Log.temporaryFile(), content);
        target = Log.temporaryFile();
    }

    final void copy(ByteBuffer buffer, FileChannel out) throws IOException {
        try (FileChannel in = FileChannel.open(source)) {
            while (in.read(buffer.clear()) >= 0) {
                buffer.flip();
                while (buffer.hasRemaining()) {
                    out.write(buffer);
                }
            }
        }
    }
}
