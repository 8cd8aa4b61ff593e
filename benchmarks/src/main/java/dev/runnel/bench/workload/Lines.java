package dev.runnel.bench.workload;

import dev.runnel.bench.library.Checksum;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/// Reads the lines of a UTF-8 file that is in the page cache. The time is for each line.
public abstract class Lines extends Workload {
    private final List<String> words;
    private Path file = Path.of("");

    Lines(String words) {
        super(2);
        this.words = List.of(words.split(" "));
    }

    /// A log in plain ASCII.
    public static class Ascii extends Lines {
        public Ascii() {
            super("request served from cache user session opened closed timeout retrying GET /orders/42");
        }
    }

    /// A log whose words take one to four bytes a character.
    public static class Mixed extends Lines {
        public Mixed() {
            super("request served from cache größe café запрос ошибка σφάλμα 请求 セッション 🚀");
        }
    }

    @Override
    protected void prepare() throws IOException {
        var random = new Random(1);
        file = Files.createTempFile("runnel-lines", ".log");
        file.toFile().deleteOnExit();
        Files.write(
                file, IntStream.range(0, size).mapToObj(n -> line(n, random)).toList());
    }

    private String line(int n, Random random) {
        return random.ints(random.nextInt(3, 16), 0, words.size())
                .mapToObj(words::get)
                .collect(Collectors.joining(" ", "2026-03-14T09:26:53Z INFO [" + n + "] ", ""));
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
