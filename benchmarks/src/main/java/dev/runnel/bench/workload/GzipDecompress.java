package dev.runnel.bench.workload;

import dev.runnel.Sink;
import dev.runnel.io.Bytes;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Gzip;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.openjdk.jmh.annotations.Benchmark;

/// Decompresses a log file. The time is for each line.
public class GzipDecompress extends Workload {
    private Path file = Path.of("");

    public GzipDecompress() {
        super(1);
    }

    @Override
    protected void prepare() throws IOException {
        file = Log.temporaryFile();
        FileStreams.read(Log.ASCII.file(size)).via(Gzip.compress()).run(FileStreams.overwrite(file));
    }

    @Benchmark
    public long runnel() {
        return FileStreams.read(file).via(Gzip.decompress()).run(Sink.sum(Bytes::size));
    }

    @Benchmark
    public long jdk() throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(file), 65_536)) {
            return in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
