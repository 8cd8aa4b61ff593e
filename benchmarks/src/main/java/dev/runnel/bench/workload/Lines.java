package dev.runnel.bench.workload;

import dev.runnel.bench.library.Checksum;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Benchmark;

/// Reads the lines of a UTF-8 file that is in the page cache. The time is for each line.
public abstract class Lines extends Workload {
    private final Log log;
    private Path file = Path.of("");

    Lines(Log log) {
        super(2);
        this.log = log;
    }

    /// A log in plain ASCII.
    public static class Ascii extends Lines {
        public Ascii() {
            super(Log.ASCII);
        }
    }

    /// A log whose words take one to four bytes a character.
    public static class Mixed extends Lines {
        public Mixed() {
            super(Log.MIXED);
        }
    }

    @Override
    protected void prepare() throws IOException {
        file = log.file(size);
    }

    @Benchmark
    public long runnel() {
        var sum = new Checksum();
        FileStreams.read(file).via(Text.lines()).runForEach(line -> sum.add(line.length()));
        return sum.value();
    }

    @Benchmark
    public long jdk() throws IOException {
        var sum = new Checksum();
        try (BufferedReader reader = Files.newBufferedReader(file)) {
            for (String line = reader.readLine(); line != null; line = reader.readLine()) {
                sum.add(line.length());
            }
        }
        return sum.value();
    }
}
