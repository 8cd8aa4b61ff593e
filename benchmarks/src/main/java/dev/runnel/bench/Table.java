package dev.runnel.bench;

import dev.runnel.bench.library.Library;
import dev.runnel.bench.workload.Jvm;
import dev.runnel.bench.workload.Workload;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/// Writes the results as Markdown, a row at a time.
record Table(Set<Library> libraries) {

    String header() {
        List<String> titles = libraries.stream().map(Library::toString).toList();
        List<String> rules = Collections.nCopies(libraries.size(), "---:");
        return line("Workload", "JVM", titles, "Ratio", "Target", "Result") + "\n"
                + line("---", "---", rules, "---:", "---:", "---");
    }

    /// The ratio is the fastest peer's time over Runnel's, and is left out unless both were measured.
    String row(Workload workload, Jvm jvm, Map<Library, Double> nanos) {
        List<String> times = libraries.stream()
                .map(nanos::get)
                .map(time -> time == null ? "" : time(time))
                .toList();
        Double runnel = nanos.get(Library.RUNNEL);
        var peer = nanos.entrySet().stream()
                .filter(entry -> entry.getKey() != Library.RUNNEL)
                .mapToDouble(Map.Entry::getValue)
                .min();
        double target = workload.target(jvm);
        String ratio = "";
        String result = "";
        if (runnel != null && peer.isPresent()) {
            double speedUp = peer.getAsDouble() / runnel;
            // Rounded down, so that a near miss does not read as the target.
            ratio = format("%.2f×", Math.floor(speedUp * 100) / 100);
            result = target == 0 ? "" : speedUp >= target ? "met" : "missed";
        }
        if (runnel != null && workload.ideal().isPresent()) {
            Workload.Ideal ideal = workload.ideal().get();
            double ofIdeal = runnel / ideal.nanos();
            result += "%s%s the ideal time: %s"
                    .formatted(
                            result.isEmpty() ? "" : "; ",
                            format("%.2f×", Math.ceil(ofIdeal * 100) / 100),
                            ofIdeal >= ideal.least() && ofIdeal <= ideal.most() ? "met" : "missed");
        }
        return line(
                workload.name(),
                jvm.name().toLowerCase(Locale.ROOT),
                times,
                ratio,
                target == 0 ? "" : format("%.1f×", target),
                result);
    }

    private static String line(
            String workload, String jvm, List<String> times, String ratio, String target, String result) {
        String middle = times.stream().map("%10s"::formatted).collect(Collectors.joining(" | "));
        return "| %-25s | %-5s | %s | %6s | %6s | %-6s |".formatted(workload, jvm, middle, ratio, target, result);
    }

    private static String time(double nanos) {
        return format(nanos < 100 ? "%.1f" : "%,.0f", nanos);
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
