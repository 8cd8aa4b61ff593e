package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.Tail;
import dev.runnel.option.Throttle;
import dev.runnel.runtime.Running;
import dev.runnel.testkit.VirtualTime;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;

class RecipeTail {
    static void alerts() throws Exception {
        try (Scratch scratch = new Scratch()) {
            Path log = Files.writeString(scratch.file("app.log"), "ERROR long ago\n".repeat(5));
            VirtualTime.run(time -> {
                // #region alerts
                Stream<String> alerts = Tail.of(log)
                        .fromEnd()
                        .lines()
                        .map(Tail.Entry::value)
                        .filter(line -> line.startsWith("ERROR"))
                        .groupedWithin(1000, Duration.ofSeconds(10))
                        .filter(errors -> errors.size() >= 3)
                        .throttle(Throttle.of(1, Duration.ofMinutes(5)).dropping())
                        .map(errors -> errors.size() + " errors, the first: " + errors.getFirst());

                Running<?> watcher = alerts.fork(Sink.forEach(IO::println));
                // #endregion
                try (watcher) {
                    write(time, log, "INFO started\nERROR just one\n", 1);
                    write(time, log, "ERROR disk full\n".repeat(4), 1);
                    write(time, log, "ERROR disk still full\n".repeat(9), 1);
                    write(time, log, "ERROR no route\n".repeat(3), 10);
                    time.advance(Duration.ofMinutes(1));
                }
            });
        }
    }

    private static void write(VirtualTime time, Path log, String lines, int afterMinutes) throws IOException {
        time.advance(Duration.ofMinutes(afterMinutes));
        Files.writeString(log, lines, StandardOpenOption.APPEND);
    }
}
