package dev.runnel.demo;

import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/// What the tour has learned from its log.
final class Report {
    private record Totals(long requests, long errors, long bytes) {
        Totals plus(Totals other) {
            return new Totals(requests + other.requests, errors + other.errors, bytes + other.bytes);
        }
    }

    private final Map<String, Totals> countries = new TreeMap<>();
    private long requests;
    private long batches;

    Report add(List<Tour.Visit> batch) {
        for (Tour.Visit visit : batch) {
            Tour.Request request = visit.request();
            countries.merge(
                    visit.country(), new Totals(1, request.status() >= 500 ? 1 : 0, request.bytes()), Totals::plus);
        }
        requests += batch.size();
        batches++;
        return this;
    }

    void print(Duration taken, PrintStream out) {
        out.printf("%n%-10s%10s%10s%10s%n", "country", "requests", "errors", "MB");
        countries.forEach((country, all) -> out.printf(
                Locale.ROOT, "%-10s%,10d%,10d%,10.1f%n", country, all.requests, all.errors, all.bytes / 1e6));
        out.printf(
                Locale.ROOT,
                "%n%,d requests in %,d batches and %.1f s. One at a time, the lookups alone would take %d s.%n",
                requests,
                batches,
                taken.toMillis() / 1e3,
                Tour.LOOKUP_TIME.multipliedBy(requests).toSeconds());
        out.println("The source: docs/examples/src/main/java/dev/runnel/demo/Tour.java");
    }
}
