package dev.runnel.docs;

import dev.runnel.Sink;
import dev.runnel.Stream;
import dev.runnel.io.IoStreams;
import dev.runnel.io.Text;
import dev.runnel.runtime.Running;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

class RecipeShutdown {
    /// Runs the worker in a JVM of its own, and terminates that once the last job is under way.
    static void worker() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process worker = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), RecipeShutdown.class.getName())
                .redirectErrorStream(true)
                .start();
        try {
            IoStreams.read(worker::getInputStream).via(Text.lines()).runForEach(line -> {
                IO.println(line);
                if (line.equals("took c")) {
                    IO.println("(SIGTERM)");
                    worker.toHandle().destroy();
                }
            });
        } finally {
            worker.destroyForcibly();
        }
    }

    static void main() throws InterruptedException {
        BlockingQueue<String> broker = new LinkedBlockingQueue<>();
        // #region worker
        Running<?> run = Stream.fromBlockingQueue(broker)
                .tap(job -> IO.println("took " + job))
                .mapPar(8, String::toUpperCase)
                .groupedWithin(100, Duration.ofMinutes(1))
                .ensuring(() -> IO.println("released"))
                .fork(Sink.forEach(batch -> IO.println("stored " + batch)));

        Runtime.getRuntime().addShutdownHook(new Thread(() -> run.stop(Duration.ofSeconds(20))));
        // #endregion
        broker.addAll(List.of("a", "b", "c"));
        run.join();
    }
}
