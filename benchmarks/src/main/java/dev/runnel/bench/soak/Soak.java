package dev.runnel.bench.soak;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.runnel.Stream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/// Runs [Jobs] against one loopback server for some minutes. It fails if an element goes missing, or if heap, threads,
/// descriptors or classes have grown by the end.
public final class Soak {
    private static final int PERIODS = 10;
    private static final int JOBS_AT_ONCE = 4;

    private record Usage(long heapKilobytes, long threads, long descriptors, long classes) {
        static Usage now() {
            System.gc();
            return new Usage(
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 10,
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                            .getOpenFileDescriptorCount(),
                    ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
        }

        /// The margins are for the JDK's own threads, and for paths that are first taken late.
        boolean hasGrownFrom(Usage first) {
            return heapKilobytes > first.heapKilobytes + 2048
                    || threads > first.threads + 4
                    || descriptors > first.descriptors + 4
                    || classes > first.classes + 100;
        }
    }

    private Soak() {}

    /// The argument is the number of minutes, 10 by default.
    public static void main(String[] args) throws IOException {
        if (args.length > 1 || (args.length == 1 && !args[0].matches("[0-9]{1,4}(\\.[0-9]+)?"))) {
            System.err.println("usage: ./dev soak [MINUTES]");
            System.exit(2);
        }
        double minutes = args.length == 0 ? 10 : Double.parseDouble(args[0]);
        List<Usage> usage = run(Duration.ofMillis((long) (minutes * 60_000 / PERIODS)));
        if (usage.getLast().hasGrownFrom(usage.get(1))) {
            throw new IllegalStateException("usage has grown from " + usage.get(1) + " to " + usage.getLast());
        }
        System.out.println("Every element is accounted for, and nothing has grown.");
    }

    private static List<Usage> run(Duration period) throws IOException {
        Path folder = Files.createTempDirectory("runnel-soak");
        AtomicLong seeds = new AtomicLong();
        List<Usage> usage = new ArrayList<>();
        try (Jobs jobs = new Jobs(folder)) {
            while (usage.size() < PERIODS) {
                Stream.repeatCallable(seeds::incrementAndGet).haltAfter(period).runForEachPar(JOBS_AT_ONCE, jobs::play);
                usage.add(Usage.now());
                System.out.println(jobs + "; " + usage.getLast());
            }
        }
        Files.delete(folder); // which fails if a temporary file was left
        return usage;
    }
}
