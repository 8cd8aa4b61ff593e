package dev.runnel.demo;

import dev.runnel.io.Gzip;
import dev.runnel.io.Http;
import dev.runnel.io.ProgressMeter;
import dev.runnel.io.Text;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URI;
import java.time.Duration;
import java.util.List;

/// From a flaky server to a report, in one stream and a 64 MB heap.
final class Tour {
    static final Duration LOOKUP_TIME = Duration.ofMillis(2);

    private static final List<String> COUNTRIES =
            List.of("Brazil", "Brazil", "India", "India", "India", "Japan", "Kenya", "Norway");

    private Tour() {}

    static void run(List<String> arguments, PrintStream out) throws IOException {
        Demo.expect(0, arguments);
        try (ProgressBar bar = new ProgressBar(out);
                LogServer server = new LogServer(bar::say)) {
            bar.say("Reading a gzipped access log from a server on this machine");
            long start = System.nanoTime();
            analyse(server.uri(), bar).print(Duration.ofNanos(System.nanoTime() - start), out);
        }
    }

    private static Report analyse(URI log, ProgressBar bar) throws IOException {
        return Http.create()
                .withProgress(ProgressMeter.of(bar::show))
                .resumable(log) // after a dropped connection, goes on from the next byte
                .via(Gzip.decompress())
                .via(Text.lines())
                .map(Request::parse)
                .mapPar(256, Tour::locate) // 256 blocking calls at a time, with results in order
                .groupedWithin(1000, Duration.ofMillis(200)) // batches of 1,000, or what came in 200 ms
                .throwing(IOException.class)
                .runFold(new Report(), Report::add); // on this thread, so Report needs no lock
    }

    /// Stands for a call to a database or a service: plain blocking code.
    private static Visit locate(Request request) throws InterruptedException {
        Thread.sleep(LOOKUP_TIME);
        return new Visit(COUNTRIES.get(Math.floorMod(request.client().hashCode(), COUNTRIES.size())), request);
    }

    record Visit(String country, Request request) {}

    record Request(String client, int status, long bytes) {
        /// A line such as `192.0.2.7 - - [14/Mar/2026:09:26:53 +0000] "GET /cart HTTP/1.1" 200 5120`.
        static Request parse(String line) {
            String[] fields = line.split(" ", -1);
            return new Request(fields[0], Integer.parseInt(fields[8]), Long.parseLong(fields[9]));
        }
    }
}
