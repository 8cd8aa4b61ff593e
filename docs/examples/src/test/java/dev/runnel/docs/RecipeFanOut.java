package dev.runnel.docs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.FileStreams;
import dev.runnel.io.Gzip;
import dev.runnel.io.Text;
import dev.runnel.runtime.BufferStrategy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

class RecipeFanOut {
    private static final Stream<String> LOG = Stream.range(0, 1000).map(n -> n % 100 == 0 ? "ERROR " + n : "INFO " + n);

    static void zip() throws IOException {
        try (Scratch scratch = new Scratch()) {
            Stream<String> lines = LOG;
            Path file = scratch.file("log.gz");
            // #region zip
            Sink<String, Long> archive = Text.unlines().andThen(Gzip.compress()).into(FileStreams.write(file));
            Sink<String, Map<String, Long>> levels = Sink.fromCollector(
                    Collectors.groupingBy(line -> line.split(" ")[0], TreeMap::new, Collectors.counting()));

            IO.println(lines.run(levels.zip(archive)).first());
            // #endregion
            assertArchived(file);
        }
    }

    static void broadcast() throws IOException {
        try (Scratch scratch = new Scratch()) {
            Stream<String> lines = LOG;
            Path file = scratch.file("log.gz");
            Sink<String, Long> archive = Text.unlines().andThen(Gzip.compress()).into(FileStreams.write(file));
            // #region broadcast
            Stream<String> reports = lines.broadcast(
                    BufferStrategy.suspend(256),
                    List.of(
                            all -> all.transduce(archive).map(_ -> "archived"),
                            all -> all.filter(line -> line.startsWith("ERROR"))
                                    .take(2)
                                    .map(line -> "paged for " + line),
                            all -> all.grouped(400).map(batch -> "indexed " + batch.size())));

            reports.runCollect().stream().sorted().forEach(IO::println);
            // #endregion
            assertArchived(file);
        }
    }

    private static void assertArchived(Path file) {
        assertThat(FileStreams.read(file)
                        .via(Gzip.decompress())
                        .via(Text.lines())
                        .runCollect())
                .isEqualTo(LOG.runCollect());
    }
}
