package dev.runnel.bench.workload;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/// The text of the workloads that do I/O.
enum Log {
    ASCII("request served from cache user session opened closed timeout retrying GET /orders/42"),
    /// Its words take one to four bytes a character.
    MIXED("request served from cache größe café запрос ошибка σφάλμα 请求 セッション 🚀");

    private final String vocabulary;

    Log(String vocabulary) {
        this.vocabulary = vocabulary;
    }

    static Path temporaryFile() throws IOException {
        Path file = Files.createTempFile("runnel-bench", ".log");
        file.toFile().deleteOnExit();
        return file;
    }

    List<String> lines(int count) {
        var random = new Random(1);
        List<String> words = List.of(vocabulary.split(" "));
        return IntStream.range(0, count)
                .mapToObj(n -> random.ints(random.nextInt(3, 16), 0, words.size())
                        .mapToObj(words::get)
                        .collect(Collectors.joining(" ", "2026-03-14T09:26:53Z INFO [" + n + "] ", "")))
                .toList();
    }

    Path file(int lines) throws IOException {
        return Files.write(temporaryFile(), lines(lines));
    }
}
