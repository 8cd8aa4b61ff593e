package dev.runnel.bench.workload;

import dev.runnel.io.FileStreams;
import dev.runnel.io.Gzip;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CheckedOutputStream;
import java.util.zip.GZIPOutputStream;
import org.openjdk.jmh.annotations.Benchmark;

/// Compresses a log file at the default level. The time is for each line.
public class GzipCompress extends Workload {
    private Path file = Path.of("");

    public GzipCompress() {
        super(1);
    }

    @Override
    protected void prepare() throws IOException {
        file = Log.ASCII.file(size);
    }

    @Benchmark
    public long runnel() {
        var sum = new CRC32();
        FileStreams.read(file).via(Gzip.compress()).runForEach(piece -> sum.update(piece.toArray()));
        return sum.getValue();
    }

    @Benchmark
    public long jdk() throws IOException {
        var sum = new CRC32();
        try (InputStream in = Files.newInputStream(file);
                OutputStream out =
                        new GZIPOutputStream(new CheckedOutputStream(OutputStream.nullOutputStream(), sum), 65_536)) {
            in.transferTo(out);
        }
        return sum.getValue();
    }
}
