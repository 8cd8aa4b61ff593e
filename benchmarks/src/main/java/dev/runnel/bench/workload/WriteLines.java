package dev.runnel.bench.workload;

import dev.runnel.Stream;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Text;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/// Writes lines to a new UTF-8 file, without waiting for the disk. The time is for each line.
public abstract class WriteLines extends Workload {
    private final Log log;
    private List<String> lines = List.of();
    private Path file = Path.of("");

    WriteLines(Log log) {
        super(1);
        this.log = log;
    }

    public static class Ascii extends WriteLines {
        public Ascii() {
            super(Log.ASCII);
        }
    }

    public static class Mixed extends WriteLines {
        public Mixed() {
            super(Log.MIXED);
        }
    }

    @Override
    protected void prepare() throws IOException {
        lines = new ArrayList<>(log.lines(size));
        file = Log.temporaryFile();
    }

    @Benchmark
    public long runnel() throws IOException {
        Files.delete(file);
        Stream.fromIterable(lines).via(Text.unlines()).run(FileStreams.append(file));
        return Files.size(file);
    }

    @Benchmark
    public long jdk() throws IOException {
        Files.delete(file);
        try (BufferedWriter writer = Files.newBufferedWriter(file)) {
            for (String line : lines) {
                writer.write(line);
                writer.write('\n');
            }
        }
        return Files.size(file);
    }
}
